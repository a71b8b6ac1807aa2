"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Cat, RotateCcw } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { LiveMark } from "@/components/board/live-mark";
import { answerTerm } from "@/components/board/terms";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Link } from "@/components/ui/link";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { LAB_SLUG } from "@/server/boards/lab/lab-board";
import { PRESET_IDS, PRESETS } from "@/server/boards/lab/presets";
import { BoardEditor } from "./board-editor";
import { SourcePicker } from "./source-picker";
import { TopologyColumn } from "./topology-column";
import { useLab, type Lab, type Source } from "./use-lab";

function Story({ source, lab }: { source: Source; lab: Lab }): ReactNode {
  if ("preset" in source)
    return lab.edited ? "This board has changed since the preset was laid out." : PRESETS[source.preset].story;
  return (
    <>
      Following{" "}
      <Link className="link" href={links.board(source.projectId, { mission: source.slug })}>
        {source.slug}
      </Link>
      , whose own answer is “{answerTerm({ answer: lab.source.answer }).word}”. Edits here last until it changes, and
      never reach it.
    </>
  );
}

function LabView({ source }: { source: Source }): ReactNode {
  const trpc = useTRPC();
  const { query, live, pending, busy, error, change } = useLab(source);
  const hasSpecKitty = useQuery(trpc.lab.hasSpecKitty.queryOptions()).data;
  const ask = useMutation(trpc.lab.askSpecKitty.mutationOptions());
  return (
    <Loaded query={query} rows={8}>
      {(lab) => {
        const specKitty = ask.data?.version === lab.version ? ask.data.answers : [];
        return (
          <>
            <Panel
              title={lab.source.title}
              description={<Story source={source} lab={lab} />}
              actions={
                <>
                  {lab.edited && <Badge>Edited</Badge>}
                  <LiveMark live={live} />
                  {hasSpecKitty && (
                    <Button
                      needs="operator"
                      size="sm"
                      icon={Cat}
                      busy={ask.isPending}
                      onClick={() => ask.mutate({ source })}
                    >
                      Ask Spec Kitty
                    </Button>
                  )}
                  <Button needs="operator" size="sm" icon={RotateCcw} busy={busy} onClick={() => change("reset")}>
                    Reset
                  </Button>
                </>
              }
            >
              <BoardEditor board={pending ?? lab.board} onChange={change} />
            </Panel>
            <ErrorNotice error={error ?? ask.error} />
            {lab.source.fault && (
              <Notice tone="warn" title="The mission's board cannot be read, so this is the last one that could">
                {lab.source.fault}
              </Notice>
            )}
            {lab.diverged && (
              <Notice title="The repositories no longer hold the same board">
                Some were changed from outside. An edit, or Reset, gives all four the same one again.
              </Notice>
            )}
            {ask.data && specKitty.length === 0 && (
              <Notice>The board has changed since Spec Kitty was asked, so its answers are not shown.</Notice>
            )}
            <div aria-busy={busy} className="grid gap-x-3 sm:grid-cols-2 xl:grid-cols-4">
              {lab.repositories.map((repository) => (
                <TopologyColumn
                  key={repository.topology}
                  repository={repository}
                  specKitty={specKitty.find(({ topology }) => topology === repository.topology)}
                />
              ))}
            </div>
            <p className="text-xs text-muted">
              Change a repository from a terminal, and its answers follow. Try{" "}
              <Code>{`onus next --repo PATH --mission ${LAB_SLUG}`}</Code> or <Code>onus board move</Code>.
            </p>
          </>
        );
      }}
    </Loaded>
  );
}

export function TopologiesScreen(): ReactNode {
  const params = useSearchParams();
  const [projectId, slug] = [params.get("project"), params.get("mission")];
  const preset = PRESET_IDS.find((id) => id === params.get("preset")) ?? PRESET_IDS[0];
  const source: Source = projectId && slug ? { projectId, slug } : { preset };
  return (
    <Page wide>
      <PageHeader
        title="Topologies"
        description="One board, laid out as four real git repositories. On each, advance must say what query says."
      />
      <SourcePicker source={source} />
      <LabView key={JSON.stringify(source)} source={source} />
    </Page>
  );
}

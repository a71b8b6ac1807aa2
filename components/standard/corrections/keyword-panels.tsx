"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { groupBy } from "@/server/platform/collections";
import { plural } from "@/server/platform/words";
import { isDismissal, keywordKey, labelOf, type KeywordRef } from "@/server/standards/corrections/correction";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { AsideGroup, ExtractionReport } from "@/server/standards/store/extraction-report";
import type { OutlineEntry } from "@/server/standards/store/standard-text";
import { PlaceLink } from "../place-link";
import { AcceptDialog, TakeBackDialog, UndoBatchDialog } from "./bulk-dialogs";
import { AddDialog, DismissDialog, SettleDialog, UndoDialog } from "./dialogs";
import { DEEDS, Grounds } from "./grounds";
import { BODY, ROW } from "./row-style";
import { SetAsidePanel } from "./set-aside-panel";

type Made = ExtractionReport["corrections"][number];
type Open =
  | { dialog: "add" }
  | { dialog: "settle" | "dismiss"; keyword: KeywordRef }
  | { dialog: "undo"; made: Made }
  | { dialog: "restore"; provisions: AsideGroup["provisions"] }
  | { dialog: "accept"; count: number }
  | { dialog: "undo-batch"; batch: string; count: number };

interface RowProps {
  standard: StandardRef;
  onOpen: (open: Open) => void;
}

const FIRST_ROWS = 10;

function KeywordRow({ standard, keyword, onOpen }: RowProps & { keyword: KeywordRef }): ReactNode {
  const { section, context, occurrence } = keyword;
  return (
    <li className={ROW}>
      <div className={BODY}>
        <p className="flex items-center gap-2">
          <PlaceLink standard={standard} at={{ section }} className="link">
            Section {section}
          </PlaceLink>
          <Badge>{keyword.keyword}</Badge>
          {occurrence > 1 && <span className="text-xs text-muted">occurrence {occurrence}</span>}
        </p>
        <p className="text-muted">…{context}…</p>
      </div>
      <Button needs="admin" size="sm" onClick={() => onOpen({ dialog: "settle", keyword })}>
        Make a provision
      </Button>
      <Button needs="admin" size="sm" variant="ghost" onClick={() => onOpen({ dialog: "dismiss", keyword })}>
        Dismiss
      </Button>
    </li>
  );
}

/** `batch` is given to the first row of corrections that were made together. */
function CorrectionRow({
  standard,
  made,
  batch,
  onOpen,
}: RowProps & { made: Made; batch?: { batch: string; count: number } }): ReactNode {
  const { correction, misfit } = made;
  const { section } = correction;
  const isKeyword = correction.action === "dismiss-keyword";
  const provision = isKeyword || misfit ? null : correction.action === "add" ? correction.label : correction.provision;
  const words = isKeyword ? `…${correction.context}…` : "text" in correction && correction.text;
  return (
    <li className={ROW}>
      <div className={BODY}>
        <p className="flex items-center gap-2">
          <PlaceLink standard={standard} at={provision ? { provision } : { section }} className="link">
            {isKeyword ? `${correction.keyword} in section ${section}` : labelOf(correction)}
          </PlaceLink>
          <Badge tone={isDismissal(correction) ? "warn" : "accent"}>{DEEDS[correction.action]}</Badge>
        </p>
        {words && <p className="line-clamp-3 text-muted">{words}</p>}
        <Grounds correction={correction} />
        {misfit && <Notice tone="warn">It does not fit, and has no effect: {misfit}.</Notice>}
      </div>
      {batch && (
        <Button needs="admin" size="sm" onClick={() => onOpen({ dialog: "undo-batch", ...batch })}>
          Undo all {batch.count}
        </Button>
      )}
      <Button needs="admin" size="sm" variant="ghost" icon={Undo2} onClick={() => onOpen({ dialog: "undo", made })}>
        Undo
      </Button>
    </li>
  );
}

/** The keywords that wait for a reviewer, and the corrections made so far. `section` in the URL narrows them. */
export function KeywordPanels({ standard, sections }: { standard: StandardRef; sections: OutlineEntry[] }): ReactNode {
  const review = useQuery(useTRPC().standards.extraction.queryOptions(standard));
  const [only, setOnly] = useUrlState("section");
  const [open, setOpen] = useState<Open | null>(null);
  const isShown = ({ section }: { section: string }): boolean => only === null || section === only;
  const opened = { standard, onClose: () => setOpen(null) };
  const keywordRow = (keyword: KeywordRef): ReactNode => (
    <KeywordRow key={keywordKey(keyword)} standard={standard} keyword={keyword} onOpen={setOpen} />
  );
  return (
    <>
      {only !== null && (
        <Notice
          action={
            <Button size="sm" onClick={() => setOnly(null)}>
              Show all sections
            </Button>
          }
        >
          Showing the keywords and corrections of section {only}.
        </Notice>
      )}
      <Loaded query={review} rows={4}>
        {(all) => {
          const [strays, lowerCase] = [all.strays.filter(isShown), all.lowerCase.filter(isShown)];
          const corrections = all.corrections.filter(({ correction }) => isShown(correction));
          const setAside = all.setAside
            .map((group) => ({
              ...group,
              provisions: group.provisions.filter(isShown),
              keywords: group.keywords.filter(isShown),
            }))
            .filter(({ provisions, keywords }) => provisions.length + keywords.length > 0);
          const batches = groupBy(all.corrections, ({ correction }) => correction.batch);
          const batchOf = (made: Made): { batch: string; count: number } | undefined => {
            const { batch } = made.correction;
            const together = batches.get(batch) ?? [];
            return batch && together.length > 1 && together[0] === made ? { batch, count: together.length } : undefined;
          };
          const count = all.acceptable.length;
          const accept = count > 0 && (
            <Button needs="admin" size="sm" onClick={() => setOpen({ dialog: "accept", count })}>
              Accept {plural(count, "lower-case keyword")}
            </Button>
          );
          return (
            <>
              <Panel
                title="Stray keywords"
                count={strays.length || undefined}
                description="Normative words that landed in no provision. Coverage of a section is incomplete until each of its own is settled."
                actions={lowerCase.length === 0 && accept}
              >
                <LongList
                  items={strays}
                  first={FIRST_ROWS}
                  empty="Every normative keyword belongs to a provision, or has been settled."
                >
                  {keywordRow}
                </LongList>
              </Panel>
              {lowerCase.length > 0 && (
                <Panel
                  title="Lower-case keywords"
                  count={lowerCase.length}
                  description="This document gives force to upper-case keywords alone. These leave coverage complete, and a run on their section notes them."
                  actions={accept}
                >
                  <LongList items={lowerCase} first={FIRST_ROWS}>
                    {keywordRow}
                  </LongList>
                </Panel>
              )}
              <SetAsidePanel
                standard={standard}
                groups={setAside}
                keywordRow={keywordRow}
                onTakeBack={(provisions) => setOpen({ dialog: "restore", provisions })}
              />
              <Panel
                title="Corrections"
                count={corrections.length || undefined}
                description="Laid over the stored revision, which never changes. Save them from a project's page, so that CI sees them too."
                actions={
                  <Button needs="admin" size="sm" icon={Plus} onClick={() => setOpen({ dialog: "add" })}>
                    Add a provision
                  </Button>
                }
              >
                <LongList
                  items={corrections}
                  first={FIRST_ROWS}
                  empty="None yet. To correct or dismiss a provision, open it in the text."
                >
                  {(made) => (
                    <CorrectionRow
                      key={made.id}
                      standard={standard}
                      made={made}
                      batch={batchOf(made)}
                      onOpen={setOpen}
                    />
                  )}
                </LongList>
              </Panel>
            </>
          );
        }}
      </Loaded>
      {open?.dialog === "add" && (
        <AddDialog {...opened} sections={sections} section={sections.find(({ number }) => number === only)?.number} />
      )}
      {open?.dialog === "settle" && <SettleDialog {...opened} keyword={open.keyword} />}
      {open?.dialog === "dismiss" && (
        <DismissDialog
          {...opened}
          title={`Dismiss this ${open.keyword.keyword}?`}
          quotation={`…${open.keyword.context}…`}
          subject={{ action: "dismiss-keyword", ...open.keyword }}
        />
      )}
      {open?.dialog === "restore" && <TakeBackDialog {...opened} provisions={open.provisions} />}
      {open?.dialog === "accept" && <AcceptDialog {...opened} count={open.count} />}
      {open?.dialog === "undo-batch" && <UndoBatchDialog {...opened} batch={open.batch} count={open.count} />}
      {open?.dialog === "undo" && <UndoDialog {...opened} id={open.made.id} correction={open.made.correction} />}
    </>
  );
}

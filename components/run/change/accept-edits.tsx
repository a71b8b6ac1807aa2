"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { listSome, plural } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { FileDiff } from "./file-diff";
import { splitDiff } from "./split-diff";
import { useApplied } from "./use-applied";

function AcceptDialog({ id, paths, onClose }: { id: string; paths: string[]; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [reason, setReason] = useState("");
  const accept = useMutation(
    useTRPC().runs.acceptEdits.mutationOptions({ onSuccess: (next) => router.push(links.run(next.id)) }),
  );
  return (
    <FormDialog
      title={`Accept the edits to ${plural(paths.length, "file")}?`}
      description="The change is then judged with them, for exactly this content. The trail and the report name you."
      submitLabel="Accept and judge again"
      busy={accept.isPending || accept.isSuccess}
      error={accept.error}
      onSubmit={() => accept.mutate({ id, paths, reason })}
      onClose={onClose}
    >
      <p className="wrap-anywhere">{listSome(paths, 8)}</p>
      <TextField label="Why they are sound" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}

/** The part of a change by which it could grade itself, for a person to read. */
export function AcceptEdits({ run }: { run: RunDetail }): ReactNode {
  const { id, record } = run;
  const applied = useApplied(run);
  const [asking, setAsking] = useState(false);
  const final = record.epochs.at(-1);
  const paths = final ? filesAwaitingReview(final) : [];
  const open = paths.length > 0 && record.closing?.state === "FINISHED" && applied === false;
  const diff = useQuery(useTRPC().runs.diff.queryOptions({ id }, { select: splitDiff, enabled: open }));
  if (!open) return null;
  return (
    <Panel
      title="Edits that need your review"
      className="overflow-hidden"
      description="They alter how the change is judged, so they did not count. Accept them only if the tests and rules still hold the code to what the provisions say."
      actions={
        <Button needs="admin" size="sm" icon={CheckCheck} disabled={!diff.data} onClick={() => setAsking(true)}>
          Accept these edits
        </Button>
      }
    >
      <Loaded query={diff} rows={3}>
        {(files) => (
          <ul className="divide-y">
            {files
              .filter(({ path }) => paths.includes(path))
              .map((file) => (
                <FileDiff
                  key={`${file.kind} ${file.path}`}
                  file={file}
                  isTest={Boolean(final?.implementation?.touchedTests.includes(file.path))}
                />
              ))}
          </ul>
        )}
      </Loaded>
      {asking && <AcceptDialog id={id} paths={paths} onClose={() => setAsking(false)} />}
    </Panel>
  );
}

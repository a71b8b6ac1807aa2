import { findingsOf } from "@/server/runs/standing/entries";
import { refKey } from "@/server/standards/provision-ref";
import type { Entry } from "../../chain";
import { isStep } from "../../events";
import { verifyExport } from "../../proof/verify";
import { recordOf } from "../../run-record";
import type { StatementRemark, StatementRun } from "./statement";

/** What a valid export says. */
export interface Trail {
  run: StatementRun;
  tree: string | undefined;
  configDigest: string | undefined;
  /** By `refKey`. */
  findings: Map<string, ReturnType<typeof findingsOf>[number]>;
  texts: Map<string, string>;
}

function remarksIn({ event, actor, at }: Entry): StatementRemark[] {
  const { kind } = event;
  if (kind !== "reviewer.signed" && kind !== "reviewer.objected" && kind !== "reviewer.noted") return [];
  const on = event.kind === "reviewer.noted" && event.subject.on === "constraint" ? event.subject.provision : null;
  const provision = on && { standardId: on.standard.id, instanceId: on.instanceId, label: on.label };
  return [{ kind, actor, at, text: event.text, provision }];
}

/** Verifies an export and reads it. A statement is both made and checked by this, so the two cannot differ. */
export async function readExportedTrail(chunks: AsyncIterable<Uint8Array>): Promise<Trail | { problems: string[] }> {
  const entries: Entry[] = [];
  const { valid, problems, runId, signer, verdict, events, blankedDiffs } = await verifyExport(chunks, {
    onEntry: (entry) => void (isStep(entry.event) || entries.push(entry)),
  });
  const own = entries.filter(({ chainId }) => chainId === runId);
  const [first, last] = [own[0], own.at(-1)];
  if (!valid || !signer || !first || !last) return { problems };
  const record = recordOf(own);
  return {
    run: {
      ...{ id: first.chainId, request: first.event.kind === "run.queued" ? first.event.order.request : "" },
      ...{ actor: first.actor, at: last.at, verdict, events, head: last.hash, keyId: signer.keyId, blankedDiffs },
      remarks: entries.flatMap(remarksIn),
    },
    tree: record.epochs.at(-1)?.fingerprint,
    configDigest: record.project?.configDigest,
    findings: new Map(findingsOf(record).map((finding) => [refKey(finding), finding])),
    texts: new Map([...record.watched, ...(record.set?.constraints ?? [])].map((each) => [refKey(each), each.text])),
  };
}

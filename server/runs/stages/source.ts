import { sha256 } from "@/server/platform/digest";
import type { FileChange } from "@/server/platform/git/file-change";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { RunLog } from "../run-log";

/** One state of the source. Evidence counts only for the epoch that it ran on. */
export interface Epoch {
  epoch: number;
  fingerprint: string;
  /** Against epoch 0. */
  changes: FileChange[];
}

export async function openFirstEpoch(log: RunLog, fingerprint: string): Promise<Epoch> {
  const first = { epoch: 0, fingerprint, changes: [] };
  await log.record([{ kind: "source.fixed", ...first, diffDigest: null, stepDigest: null }]);
  return first;
}

/** For the source that the copy holds now. If it is as it was, no epoch opens. */
export async function openEpoch(log: RunLog, copy: PrivateCopy, previous: Epoch, fingerprint: string): Promise<Epoch> {
  if (fingerprint === previous.fingerprint) return previous;
  const { store, original } = copy;
  const [changes, diff] = await Promise.all([store.changes(original, fingerprint), store.diff(original, fingerprint)]);
  const step = previous.fingerprint === original ? diff : await store.diff(previous.fingerprint, fingerprint);
  const next = { epoch: previous.epoch + 1, fingerprint, changes };
  await log.record(
    [{ kind: "source.fixed", ...next, diffDigest: sha256(diff), stepDigest: sha256(step) }],
    [diff, step],
  );
  return next;
}

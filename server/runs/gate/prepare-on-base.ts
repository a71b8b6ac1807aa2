import type { BaseRef } from "@/server/audit/gate-events";
import type { Run } from "../stages/begin";
import { prepareFrom, type Prepared } from "../stages/prepare";
import { treeAt } from "./base-commit";

/** Takes the checkout for a change to the base commit, on which the evidence is planned. */
export function prepareOnBase(run: Run, base: BaseRef, mode: "base" | "gate"): Promise<Prepared> {
  return prepareFrom(run, async ({ store, fingerprint }) => {
    const baseline = await treeAt(store, fingerprint, base.commit);
    await run.log.record([{ kind: "base.taken", ...base, checkout: fingerprint }]);
    return { baseline, mode, edits: [], accepted: [] };
  });
}

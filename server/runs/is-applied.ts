import { existsSync } from "node:fs";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { succeeds } from "@/server/platform/git/git";
import { CheckoutEdit } from "@/server/workspace/checkout-edit";
import { withScratchStore } from "@/server/workspace/tree-store";
import type { RunDetail } from "./read-runs";

/** Whether the checkout holds a run's change, whoever put it there, and whatever has been edited on top of it. */
export async function isApplied(run: RunDetail): Promise<boolean> {
  const [{ id, plan, record, appliedAt }, { repository }] = [run, run.project];
  const final = record.epochs.at(-1);
  if (plan.kind === "review" || !final?.diffDigest || !existsSync(repository)) return false;
  const side = new CheckoutEdit(repository, final.changes, id).side();
  if (side === "before" || (side === "after" && appliedAt)) return side === "after";
  const diff = await loadArtifact(final.diffDigest);
  return withScratchStore(repository, async (store) => {
    const fits = (...flags: string[]): Promise<boolean> =>
      succeeds(store.run(["apply", "--check", ...flags, "-"], diff));
    if (await fits("--reverse")) return true;
    // Where its very lines have been rewritten, only the record can tell.
    return appliedAt !== null && !(await fits());
  });
}

import { plural } from "@/server/platform/words";
import type { Bindings } from "@/server/projects/config/bindings";
import type { Check } from "@/server/projects/config/config";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { CounterexampleResult, Edit } from "../evidence/trials/results";

// How one version of onus.json differs from the one before it, for one provision.

export function isSameEdit(a: Edit, b: Edit): boolean {
  return a.file === b.file && a.find === b.find && a.replace === b.replace;
}

/** Each completes "the change …". `tried` are the results of the old counterexamples on the new source. */
export function weakeningsOf(
  provision: ProvisionRef,
  [old, now]: readonly [Bindings, Bindings],
  tried: readonly CounterexampleResult[],
): string[] {
  const [before = [], after = []] = [old, now].map((each) =>
    each.on(provision, "counterexample").map(({ entry }) => entry),
  );
  const isStale = (edit: Edit): boolean =>
    tried.some((each) => each.outcome === "STALE" && isSameEdit(each.edit, edit));
  // One that no longer fits the source may be written anew.
  const removed = before
    .filter((edit) => !after.some((each) => isSameEdit(each, edit)))
    .filter((edit) => !isStale(edit) || after.length < before.length);
  const [wasOff = 0, isOff = 0] = [old, now].map(
    (each) => each.on(provision, "check").filter(({ entry }) => entry.control === false).length,
  );
  return [
    ...(removed.length > 0 ? [`removes ${plural(removed.length, "counterexample")}`] : []),
    ...(isOff > wasOff ? ["turns a control off"] : []),
  ];
}

/** Whether the new checks still run all that the old ones did. */
export function keepsChecks(old: readonly Check[], now: readonly Check[]): boolean {
  return old.every(({ command, junit }) => {
    const alike = now.filter((each) => each.command === command && each.junit?.report === junit?.report);
    return (
      alike.length > 0 && (junit?.tests ?? []).every((test) => alike.some((each) => each.junit?.tests.includes(test)))
    );
  });
}

import type { RunRecord } from "@/server/audit/run-record";
import { tallyOf } from "@/server/engine/verdict/judge";
import type { Tally } from "@/server/engine/verdict/judgement";
import { coursesIn } from "@/server/engine/verdict/regressions";
import { groupBy } from "@/server/platform/collections";
import { Bindings } from "@/server/projects/config/bindings";
import type { StandardRef } from "@/server/standards/provision-ref";

/** A gate's totals, for each standard: the requirements that apply once the pull request is merged. */
export function gateTallies({
  gate,
  set,
  watched,
  bindings,
  epochs,
}: RunRecord): { standard: StandardRef; tally: Tally }[] {
  const final = epochs.at(-1);
  if (!gate || !final?.implementation) return [];
  const evidence = { ...final, implementation: final.implementation };
  const positions = coursesIn({
    set,
    watched,
    bindings: new Bindings(bindings, []),
    evidence,
    others: final.others,
  }).flatMap(({ proposed }) =>
    proposed?.applicability === "APPLICABLE"
      ? ({ ...proposed, modality: "SHALL", applicability: "APPLICABLE" } as const)
      : [],
  );
  return [...groupBy(positions, ({ standard }) => `${standard.id} ${standard.revision}`).values()].flatMap((ofOne) =>
    ofOne[0] ? { standard: ofOne[0].standard, tally: tallyOf(ofOne) } : [],
  );
}

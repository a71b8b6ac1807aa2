import { setIdOf } from "./constraint-set";
import type { Coverage, ModelAnswer, Packet, PrePass } from "./packet";

function joinCoverage(all: readonly Coverage[]): Coverage {
  const sum = (key: "cited" | "added" | "excluded"): number => all.reduce((total, each) => total + each[key], 0);
  const gaps = all.flatMap((each) => each.gaps);
  const reason = gaps.map((gap) => gap.reason).join("; ") || null;
  return {
    complete: gaps.length === 0,
    reason,
    cited: sum("cited"),
    added: sum("added"),
    excluded: sum("excluded"),
    gaps,
  };
}

/** The packets of several standards, as one set whose evidence is gathered at once. Each stays a part, with its own verdict. */
export function joinPackets(packets: readonly Packet[]): Packet | null {
  const [first, second] = packets;
  if (!first || !second) return first ?? null;
  const sets = packets.map(({ set }) => set);
  const constraints = sets.flatMap((set) => set.constraints).map((each, index) => ({ ...each, id: `C${index + 1}` }));
  const { standard } = first.set;
  return {
    additions: packets.flatMap((each) => each.additions),
    context: packets.flatMap((each) => each.context),
    decisions: packets.flatMap((each) => each.decisions),
    excepted: packets.flatMap((each) => each.excepted),
    sections: new Map(packets.flatMap((each) => [...each.sections])),
    set: {
      setId: setIdOf(
        standard,
        constraints.map(({ instanceId }) => instanceId),
      ),
      standard,
      constraints,
      coverage: joinCoverage(sets.map(({ coverage }) => coverage)),
      parts: sets.map(({ setId, standard, coverage }) => ({ setId, standard, coverage })),
    },
  };
}

export function joinPrePasses(all: readonly PrePass[]): PrePass {
  return {
    method: all[0]?.method ?? "LOOKUP",
    outcome: all.find(({ outcome }) => outcome !== "ANSWERED")?.outcome ?? "ANSWERED",
    retrieved: all.flatMap((each) => each.retrieved),
    citations: all.flatMap((each) => each.citations),
    sections: all.flatMap((each) => each.sections),
    ...(all.some(({ excepted }) => excepted) && { excepted: all.flatMap((each) => each.excepted ?? []) }),
    gaps: all.flatMap((each) => each.gaps),
  };
}

/** If one part was withheld or failed, so has the whole. */
export function joinAnswers(all: readonly ModelAnswer[]): ModelAnswer | null {
  const [first, second] = all;
  const lacking = all.find(({ outcome }) => outcome !== "ANSWERED");
  if (!first || !second || lacking) return lacking ?? first ?? null;
  return {
    ...first,
    text: all.map(({ text }) => text).join("\n\n"),
    citations: all.flatMap(({ citations }) => citations),
  };
}

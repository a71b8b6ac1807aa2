import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Standard } from "@/server/standards/standard";
import { closeOver } from "./closure";

const SIZE = 30;
const id = (index) => `R${index}@0`;
const position = fc.nat(SIZE - 1);

const scenario = fc.record({
  rows: fc.array(
    fc.record({
      group: fc.nat(5),
      informative: fc.nat(7).map((n) => n === 0),
      refers: fc.array(fc.nat(SIZE), { maxLength: 2 }),
    }),
    { minLength: SIZE, maxLength: SIZE },
  ),
  cited: fc.uniqueArray(position, { minLength: 1, maxLength: 6 }),
  limits: fc.record({ max_group: fc.integer({ min: 1, max: 10 }), max_added: fc.nat(20) }),
});

/** A reference to R30 names nothing. */
function close({ rows, cited, limits }) {
  const provisions = rows.map(({ group, informative, refers }, index) => ({
    label: `R${index}`,
    instanceId: id(index),
    section: String(group),
    modality: informative ? null : "SHALL",
    groups: [
      { relation: group % 2 ? "SAME_TABLE" : "SAME_NORMATIVE_LIST", id: `g${group}`, description: `group ${group}` },
    ],
    references: refers.map((target) => ({ kind: "provision", label: `R${target}`, words: `R${target}` })),
  }));
  return closeOver({
    standard: new Standard("S", "1", { sections: [], provisions }),
    cited: new Set(cited.map(id)),
    limits,
  });
}

function oneStepFrom({ rows, cited }) {
  return rows.flatMap((row, index) => {
    const related = cited.some((source) => rows[source].group === row.group || rows[source].refers.includes(index));
    return related && !row.informative && !cited.includes(index) ? [id(index)] : [];
  });
}

const added = ({ additions }) => additions.map(({ provision }) => provision.instanceId);

describe("closure", () => {
  it("is bounded, and takes one step from cited provisions only", () => {
    fc.assert(
      fc.property(scenario, (given) => {
        const closure = close(given);
        expect(closure.additions.length).toBeLessThanOrEqual(given.limits.max_added);
        expect(oneStepFrom(given)).toEqual(expect.arrayContaining(added(closure)));
        for (const { from, relation, provision } of closure.additions) {
          expect(given.cited.map(id)).toContain(from.instanceId);
          const members = given.rows.filter((row) => String(row.group) === provision.section && !row.informative);
          if (relation !== "EXPLICIT_REFERENCE") expect(members.length).toBeLessThanOrEqual(given.limits.max_group);
        }
      }),
      { numRuns: 500 },
    );
  });

  it("adds every neighbour in document order, or says that it has not", () => {
    let complete = 0;
    fc.assert(
      fc.property(scenario, (given) => {
        const closure = close(given);
        if (given.cited.some((source) => given.rows[source].refers.includes(SIZE)))
          expect(closure.gaps).not.toEqual([]);
        if (closure.gaps.length > 0) return;
        complete += 1;
        expect(added(closure)).toEqual(oneStepFrom(given));
      }),
      { numRuns: 500 },
    );
    expect(complete).toBeGreaterThan(50);
  });

  it("does not depend on the order of citation", () => {
    const shuffled = scenario.chain((given) =>
      fc.tuple(fc.constant(given), fc.shuffledSubarray(given.cited, { minLength: given.cited.length })),
    );
    fc.assert(
      fc.property(shuffled, ([given, cited]) => void expect(close({ ...given, cited })).toEqual(close(given))),
      { numRuns: 300 },
    );
  });
});

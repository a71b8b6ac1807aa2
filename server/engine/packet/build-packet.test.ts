import { describe, expect, it } from "vitest";
import { DEFAULT_CLOSURE_LIMITS } from "@/server/projects/config/config";
import { bindingsFor, FRAME_STANDARD, standardFrom } from "@/tests/support/standard";
import { buildPacket } from "./build-packet";
import { lookUpRequest } from "./lookup";
import { constraintSetSchema } from "./packet";
import { packetText } from "./packet-text";

const frame = await standardFrom(FRAME_STANDARD);

function packetFor(words, config = {}, standard = frame) {
  const prePass = lookUpRequest(`Make it comply with ${words}.`, standard);
  const packet = buildPacket({
    standard,
    prePass,
    bindings: bindingsFor([standard], config),
    limits: config.closure ?? DEFAULT_CLOSURE_LIMITS,
  });
  const { constraints, coverage } = packet.set;
  return {
    ...packet,
    prePass,
    constraints,
    labels: constraints.map(({ label }) => label),
    causes: coverage.gaps.map(({ cause }) => cause),
  };
}

describe("the packet", () => {
  it("tells the coder a provision's context, and takes no value or name from it", async () => {
    const pump = await standardFrom("## 1 Settings\n\nA `rate` starts at 40. It MUST be positive.");
    const { set } = packetFor("section 1", {}, pump);
    expect(set.constraints).toMatchObject([{ text: "It MUST be positive.", values: [], identifiers: [] }]);
    expect(packetText(constraintSetSchema.parse(set))).toContain("[Context: Settings › A `rate` starts at 40.]");
  });

  it.each([
    ["section 2", ["Rule 2.1-1", "Rule 2.1-2", "Permission 2.1-3", "Rule 2.2-1"]],
    ["Rule 2.1-2", ["Rule 2.1-1", "Rule 2.1-2"]],
    ["Rule 3-1", ["Rule 3-1", "Rule 4-1"]],
    ["Recommendation 6-2", ["Rule 6-1", "Recommendation 6-2"]],
    ["“shall append the SUM of the payload”", ["Rule 2.2-1"]],
    ['Rule 5-1, printing "all peers forgotten now"', ["Rule 5-1"]],
  ])("for %s is complete", (words, labels) => {
    expect(packetFor(words)).toMatchObject({ labels, causes: [] });
  });

  it.each([
    ["the standard", "CITED_NOTHING"],
    ["Note 1-1", "CITED_NOTHING"],
    ["Rule 5-1 and Rule 5-9", "UNKNOWN_NAME"],
    ["sections 5 and 55", "UNKNOWN_NAME"],
    ['Rule 5-1 and "a node shall sing on restart"', "UNKNOWN_NAME"],
    ["Rule 7-1", "GROUP_TOO_LARGE"],
    ["Rule 8-1", "DANGLING_REFERENCE"],
  ])("for %s is incomplete", (words, cause) => {
    expect(packetFor(words)).toMatchObject({ causes: [cause], additions: [], set: { coverage: { complete: false } } });
  });

  it("lets a group that is cited whole pass its limit, and a project raise the limits", () => {
    expect(packetFor("section 7").causes).toEqual([]);
    expect(packetFor("Rule 7-1", { closure: { max_group: 18, max_added: 17 } }).additions).toHaveLength(17);
    expect(packetFor("Rule 7-1", { closure: { max_group: 18, max_added: 16 } }).causes).toEqual(["TOO_MANY_ADDITIONS"]);
  });

  it("records how a provision was reached, and keeps other references as context", () => {
    const { additions, context } = packetFor("Rule 3-1");
    expect(additions).toMatchObject([
      { relation: "EXPLICIT_REFERENCE", from: { label: "Rule 3-1" }, through: 'the words "Rule 4-1"' },
    ]);
    expect(context.map(({ words }) => words)).toEqual(["section 2", "RFC 768"]);
  });

  it("retrieves informative text and never covers it", () => {
    const { prePass, labels } = packetFor("sections 1 and 5");
    expect([prePass.retrieved.map(({ label }) => label), labels]).toEqual([["Note 1-1", "Rule 5-1"], ["Rule 5-1"]]);
  });

  it("finds a label that is printed twice ambiguous, unless the records are named another way", () => {
    const ambiguity = (words) => packetFor(words).constraints.map(({ ambiguous }) => ambiguous);
    expect(ambiguity("Rule 9-1")).toEqual([true, true]);
    expect(ambiguity("section 9")).toEqual([false, false]);
    expect(ambiguity(frame.named("Rule 9-1")[0].instanceId)).toEqual([false, false]);
  });

  it("identifies a set by its standard, its revision and its provisions' words", async () => {
    const idOf = (words, standard) => packetFor(words, {}, standard).set.setId;
    expect(idOf("Rule 2.1-1")).toBe(idOf("Rule 2.1-2 and Rule 2.1-1"));
    expect(idOf("Rule 2.1-1")).not.toBe(idOf("Rule 2.1-1", await standardFrom(FRAME_STANDARD, "FRAME", "2")));
    expect(idOf("Rule 2.1-1")).not.toBe(idOf("Rule 2.1-1", await standardFrom(FRAME_STANDARD.replace("be 5", "be 6"))));
  });

  it("gives each constraint its identity, force, particulars and implication", async () => {
    const standard = await standardFrom(
      "# T\n\n## 3 A\n\nRule 3-1: The `ids` list shall hold exactly two entries when `MODE` is 7.\n\nPermission 3-2: A tag may follow.\n",
    );
    const [rule, permission] = packetFor("section 3", {}, standard).constraints;
    expect(rule).toMatchObject({
      id: "C1",
      key: { section: "3", kind: "Rule", ordinal: 1 },
      modality: "SHALL",
      count: 2,
    });
    expect([rule.values, rule.identifiers]).toEqual([expect.arrayContaining(["7"]), ["ids", "MODE"]]);
    expect(rule.implication).toMatch(/^required; exactly 2, no more and no fewer; applies only when .?MODE.? is 7$/);
    expect(permission.implication).toMatch(/^permitted, not required/);
  });
});

describe("applicability", () => {
  const check = { normative_checks: [{ id: "c", provisions: ["Rule 2.1-2"], command: "true" }] };
  const declare = (...entries) => ({
    normative_applicability: entries.map((entry) => ({ reason: "so it is", ...entry })),
  });
  const waiver = { provision: "Rule 2.1-2", applicability: "NOT_APPLICABLE" };
  const section = { section: "2", applicability: "APPLICABLE" };

  it.each([
    ["Rule 2.1-1", {}, "UNRESOLVED", "NONE"],
    ["Rule 2.1-2", {}, "APPLICABLE", "REQUEST"],
    ["section 2", {}, "APPLICABLE", "REQUEST"],
    ["Rule 2.1-1", check, "APPLICABLE", "CHECK"],
    ["Rule 2.1-1", { normative_checks: [{ ...check.normative_checks[0], enabled: false }] }, "UNRESOLVED", "NONE"],
    ["Rule 2.1-1", declare(section), "APPLICABLE", "DECLARATION"],
    ["Rule 2.1-2", { ...check, ...declare(waiver) }, "NOT_APPLICABLE", "DECLARATION"],
    ["Rule 2.1-2", { ...check, ...declare(waiver, section) }, "UNRESOLVED", "CONTRADICTORY_DECLARATIONS"],
  ])("of Rule 2.1-2, given %s and %j", (words, config, applicability, basis) => {
    const { decisions, labels } = packetFor(words, config);
    expect(decisions.find(({ provision }) => provision.label === "Rule 2.1-2")).toMatchObject({ applicability, basis });
    expect(labels.includes("Rule 2.1-2")).toBe(applicability !== "NOT_APPLICABLE");
  });
});

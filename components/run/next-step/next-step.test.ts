import { expect, it } from "vitest";
import { endStateSchema } from "@/server/audit/events";
import { implementationStatusSchema } from "@/server/engine/evidence/evidence";
import { gateResultSchema } from "@/server/engine/verdict/effects";
import { verdictSchema } from "@/server/engine/verdict/judgement";
import { nextStepAfter, type Situation } from "./next-step";

const VALUES: { [K in keyof Situation]: Situation[K][] } = {
  kind: ["change", "verify", "gate", "question", "general", "review", "demonstrate"],
  ending: [...endStateSchema.options, "REFUSED", "BROKEN"],
  result: [...verdictSchema.options, ...gateResultSchema.options, ...implementationStatusSchema.options, null],
  regression: ["NONE", "LOST_EVIDENCE", "VIOLATION"],
  change: ["ON_OFFER", "NONE", "PATCH", "APPLIED"],
  proposal: ["NONE", "WAITING", "ACCEPTED"],
  origin: ["HERE", "COMMAND", "COMMIT", "IMPORTED"],
  isStale: [false, true],
  isUnfinished: [false, true],
};

function* situations([name, ...rest] = Object.keys(VALUES), chosen = {}) {
  if (!name) yield { ...chosen };
  else for (const value of VALUES[name]) yield* situations(rest, Object.assign(chosen, { [name]: value }));
}

const COMPLIANT = ["VERIFIED + COMPLIANT", "COMPLIANT, NO CHANGE MADE", "VERIFIED"];
const isTakeable = ({ kind, ending, origin, regression }) =>
  ["change", "verify"].includes(kind) &&
  ending === "FINISHED" &&
  ["HERE", "COMMAND"].includes(origin) &&
  regression === "NONE";
const passed = (at) => isTakeable(at) && COMPLIANT.includes(at.result);
const holdsAcceptedTests = (at) =>
  isTakeable(at) && at.kind === "verify" && at.proposal === "ACCEPTED" && at.result === "COMPLIANCE NOT DEMONSTRATED";

const RULES = {
  "has words and an action, none twice": (_, { text, actions }) =>
    text.endsWith(".") && actions.length > 0 && new Set(actions).size === actions.length,
  "offers Apply for a change that passed": (at, { actions }) =>
    !passed(at) || at.change !== "ON_OFFER" || (at.isStale ? actions[1] : actions[0]) === "APPLY",
  "offers the patch where there is no checkout": (at, { actions }) =>
    !passed(at) || at.change !== "PATCH" || actions.includes("DOWNLOAD_PATCH"),
  "offers Apply for nothing else, but for tests that a person accepted": (at, { actions }) =>
    !actions.includes("APPLY") || (at.change === "ON_OFFER" && (passed(at) || holdsAcceptedTests(at))),
  "never leads with Apply when it is stale": (at, { actions }) => !at.isStale || actions[0] !== "APPLY",
  "repeats only what the server would repeat": (at, { actions }) =>
    !actions.includes("REPEAT") || !["IMPORTED", "COMMAND"].includes(at.origin),
  "edits only a request that was typed": (at, { actions }) =>
    !actions.includes("EDIT_REQUEST") || ["change", "question", "general"].includes(at.kind),
  "shows no findings of a run that did not finish": (at, { actions }) =>
    at.ending === "FINISHED" || !actions.some((action) => /SHOW|REVIEW/.test(action)),
};

it("holds its rules in every situation", () => {
  const [broken, rules] = [{}, Object.entries(RULES)];
  let walked = 0;
  for (const at of situations()) {
    const step = nextStepAfter(at);
    for (const [name, holds] of rules) if (!holds(at, step)) broken[name] ??= { at, step };
    walked++;
  }
  expect(broken).toEqual({});
  expect(walked).toBe(Object.values(VALUES).reduce((product, { length }) => product * length, 1));
});

it.each([
  [{}, ["APPLY"]],
  [{ proposal: "WAITING" }, ["APPLY", "REVIEW_PROPOSAL"]],
  [{ change: "APPLIED" }, ["OPEN_PROJECT"]],
  [{ isStale: true }, ["REPEAT", "APPLY"]],
  [{ regression: "VIOLATION" }, ["SHOW_FINDINGS", "EDIT_REQUEST"]],
  [{ regression: "LOST_EVIDENCE" }, ["SHOW_FINDINGS"]],
  [{ result: "NOT COMPLIANT", kind: "verify", change: "NONE" }, ["SHOW_FINDINGS", "NEW_RUN"]],
  [{ result: "COMPLIANCE NOT DEMONSTRATED" }, ["SHOW_FINDINGS", "OPEN_MATRIX"]],
  [{ result: "COMPLIANCE NOT DEMONSTRATED", proposal: "WAITING" }, ["REVIEW_PROPOSAL"]],
  [{ result: "EVIDENCE CONFLICT" }, ["SHOW_FINDINGS"]],
  [{ result: "COMPLIANT BUT IMPLEMENTATION UNVERIFIED" }, ["SHOW_FINDINGS", "OPEN_SETTINGS"]],
  [{ result: "NO_CHANGE", change: "NONE" }, ["EDIT_REQUEST"]],
  [{ kind: "gate", result: "PASS" }, ["OPEN_PROJECT"]],
  [{ kind: "gate", result: "WORSE" }, ["SHOW_GATE"]],
  [{ kind: "question", result: null }, ["NEW_RUN"]],
  [{ kind: "review" }, ["OPEN_BOARD"]],
  [{ kind: "demonstrate" }, ["REVIEW_PROPOSAL"]],
  [{ kind: "demonstrate", change: "NONE" }, ["OPEN_MATRIX"]],
  [{ ending: "INTERRUPTED" }, ["REPEAT"]],
  [{ ending: "REFUSED" }, ["EDIT_REQUEST"]],
  [{ ending: "CANCELLED", origin: "COMMAND" }, ["EDIT_REQUEST"]],
  [{ origin: "IMPORTED" }, ["OPEN_PROJECT"]],
])("after a change that passed, but with %j, leads to %j", (differences, actions) => {
  const usual = { ...situations().next().value, result: "VERIFIED + COMPLIANT" };
  expect(nextStepAfter({ ...usual, ...differences }).actions).toEqual(actions);
});

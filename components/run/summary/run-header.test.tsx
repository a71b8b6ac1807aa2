import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { RunRow } from "@/components/run-list/run-row";
import { recordOf } from "@/server/audit/run-record";
import { planOf } from "@/server/runs/plan";
import { Facts } from "./run-header";

const order = { request: "Mend it.", coder: { kind: "command", command: "fix --all" }, verify: null };
const run = {
  id: "r",
  project: { id: "p", name: "pump" },
  order,
  plan: planOf(order),
  state: "FINISHED",
  verdict: "COMPLIANCE NOT DEMONSTRATED",
  outcome: { tally: { required: 7, applicable: 3, satisfied: 3, unresolved: 4 }, regressions: 0, lostEvidence: 0 },
  record: { ...recordOf([]), stages: [{ startedAt: "2030-01-01T10:00:00Z", endedAt: "2030-01-01T10:00:20Z" }] },
  createdAt: "2030-01-01T09:00:00Z",
  finishedAt: "2030-01-01T18:00:00Z",
};

it("sets an agent's command as code, and counts only the time at work", () => {
  expect(renderToStaticMarkup(<Facts run={run} />)).toMatch(/agent <code[^>]*>fix --all<\/code> · took 20 s/);
});

it("has a row that counts every requirement, as the verdict does", () => {
  expect(renderToStaticMarkup(<RunRow run={run} showProject />)).toContain("3 of 7 requirements satisfied");
});

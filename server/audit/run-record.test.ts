import { expect, it } from "vitest";
import { recordOf } from "./run-record";

const at = (time) => `2030-01-01T${time}:00.000Z`;

it.each([
  [{ state: "INTERRUPTED", lastSeenAt: at("10:05") }, "10:05"],
  [{ state: "INTERRUPTED", lastSeenAt: at("10:00") }, "10:01"],
  [{ state: "INTERRUPTED" }, "10:01"],
  [{ state: "FINISHED" }, "18:00"],
])("ends the last stage of a run closed as %j at %s", (closing, end) => {
  const { stages } = recordOf([
    { at: at("10:00"), event: { kind: "stage.started", stage: "COPY" } },
    { at: at("10:01"), event: { kind: "stage.started", stage: "EVIDENCE" } },
    { at: at("18:00"), event: { kind: "run.closed", ...closing } },
  ]);
  expect(stages.map(({ endedAt }) => endedAt)).toEqual([at("10:01"), at(end)]);
});

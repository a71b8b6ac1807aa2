import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { compare } from "@/bench/differential/compare";
import { DIALECTS } from "@/bench/differential/dialects";

it.for([
  ["python", "python3"],
  ["javascript", process.execPath],
  ["c", "cc"],
])("no finding disagrees with a %s program that really ran", async ([language, command], { skip }) => {
  skip(!process.env.CI && spawnSync(command, ["--version"]).status !== 0, `${command} is not installed`);
  const { disagreements, SATISFIED, VIOLATED } = await compare(DIALECTS[language], 200, 7);
  expect(disagreements).toEqual([]);
  expect(Math.min(SATISFIED, VIOLATED)).toBeGreaterThan(20);
});

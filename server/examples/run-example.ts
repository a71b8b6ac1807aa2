import { readFile } from "node:fs/promises";
import { InputError } from "@/server/platform/errors";
import { newProject } from "@/server/projects/project";
import { registerProject } from "@/server/projects/projects";
import { submitGate, submitRun, type Change } from "@/server/runs/submit";
import { examplePath, readExamples } from "./catalogue";
import { exampleCheckout, MAIN_BRANCH } from "./checkout";

async function changeOf(name: string, patch: string | null): Promise<Change> {
  if (patch === null) return { kind: "none" };
  return { kind: "patch", name: patch, bytes: await readFile(examplePath(name, "patches", patch)) };
}

interface ExampleOrder {
  name: string;
  scenario: string;
  actor: string;
}

/** Queues a scenario as an ordinary run. Returns the run's id. */
export async function runExample({ name, scenario: id, actor }: ExampleOrder): Promise<string> {
  const example = (await readExamples()).find((each) => each.name === name);
  const scenario = example?.scenarios.find((each) => each.id === id);
  if (!scenario) throw new InputError(`There is no example ${name} with a scenario ${id}.`, "NOT_FOUND");
  const folder = await exampleCheckout(name, "pullRequest" in scenario ? scenario.pullRequest : undefined);
  const project = await registerProject(newProject(folder), actor, { example: name });
  if ("pullRequest" in scenario) return submitGate({ project, actor, base: MAIN_BRANCH });
  const change = await changeOf(name, scenario.patch);
  return submitRun({ project, actor, request: scenario.request, change, useModel: false });
}

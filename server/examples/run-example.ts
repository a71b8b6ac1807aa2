import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "@/server/platform/errors";
import { repositoryRoot } from "@/server/platform/git/repository";
import { newProject } from "@/server/projects/project";
import { isRemoved, registerProject } from "@/server/projects/projects";
import { submitRun, type Change } from "@/server/runs/submit";
import { assertPatchApplies } from "@/server/workspace/patch/apply-patch";
import { examplePath, readExamples, type Scenario } from "./catalogue";
import { exampleCheckout } from "./checkout";

const MAX_COPIES = 50;

async function changeOf(name: string, { patch }: Scenario): Promise<Change> {
  if (patch === null) return { kind: "none" };
  return { kind: "patch", name: patch, bytes: await readFile(examplePath(name, "patches", patch)) };
}

/** The first copy that takes the change. One that the user has moved on or removed is left as it is, and a fresh one is made. */
async function checkoutFor(name: string, change: Change): Promise<string> {
  for (let copy = 1; ; copy++) {
    const folder = await exampleCheckout(name, copy);
    try {
      const root = await repositoryRoot(folder);
      if (await isRemoved({ path: root })) throw new InputError(`${root} was removed.`);
      if (change.kind === "patch") await assertPatchApplies(root, change.bytes);
      return root;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (copy === MAX_COPIES)
        throw new InputError(`None of the ${MAX_COPIES} copies of ${name} fits. Delete one from ${dirname(folder)}.`);
    }
  }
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
  const change = await changeOf(name, scenario);
  const project = await registerProject(newProject(await checkoutFor(name, change)), actor, { example: name });
  return submitRun({ project, actor, request: scenario.request, change, useModel: false });
}

import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { plural } from "@/server/platform/words";
import { CORRECTIONS_FILE } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import { editProject } from "@/server/projects/edit-project";
import { loadProject } from "@/server/projects/load-project";
import { ownProject, projectAt } from "@/server/projects/projects";
import { replacedBy, standardDiff, switchPlan, type StandardDiff } from "@/server/projects/switch-revision";
import { saveCorrections } from "@/server/standards/corrections/store/in-project";
import { print } from "./output";

const projectOptions = z.object({ json: z.boolean().optional(), project: z.string() });
const diffOptions = projectOptions.partial().extend({ otherId: z.string().optional() });
const switchOptions = projectOptions.extend({ replace: z.string().optional() });

function diffText({ added, removed, changed, moved, unchanged }: StandardDiff): string {
  const affects = ({ bindings = [] }: { bindings?: string[] }): string[] =>
    bindings.map((each) => `  Affects: ${each}`);
  const labels = ({ before, after }: StandardDiff["moved"][number]): string =>
    before.label === after.label ? `${after.label}, section ${after.section}` : `${before.label} -> ${after.label}`;
  return [
    `${added.length} added, ${removed.length} removed, ${changed.length} changed, ${moved.length} moved, ${unchanged} unchanged`,
    ...added.flatMap((each) => [`Added ${each.label}: ${each.text}`, ...affects(each)]),
    ...removed.flatMap((each) => [`Removed ${each.label}: ${each.text}`, ...affects(each)]),
    ...changed.flatMap((each) => [
      `Changed ${labels(each)}`,
      `  - (${each.before.modality}) ${each.before.text}`,
      `  + (${each.after.modality}) ${each.after.text}`,
      ...affects(each),
    ]),
    ...moved.flatMap((each) => [`Moved ${labels(each)}`, ...affects(each)]),
  ].join("\n");
}

export async function diffCommand(id: string, from: string, to: string, given: unknown): Promise<void> {
  const options = diffOptions.parse(given);
  const project = options.project === undefined ? undefined : await projectAt(options.project);
  const diff = await standardDiff({ id, from, to, toId: options.otherId, project, actor: localActor() });
  print(options, diff, () => diffText(diff));
}

export async function switchCommand(id: string, revision: string, given: unknown): Promise<void> {
  const options = switchOptions.parse(given);
  const [project, actor] = [await projectAt(options.project), localActor()];
  const wanted = { standard: { id, revision }, replaces: options.replace };
  const { config, version } = await readConfigFile(project.folder);
  const bound = replacedBy(config, wanted);
  if (!bound) {
    const ids = config.standards.map((each) => each.id);
    if (ids.includes(id)) throw new InputError(`The project already binds ${id} ${revision}.`);
    const hint = ids.length > 0 ? ` To put it in the place of ${ids.join(" or ")}, name that with --replace.` : "";
    throw new InputError(`The project does not bind ${id}.${hint}`);
  }
  const plan = await switchPlan(project, wanted, actor);
  const edit = { action: "bind", ...wanted, copyIntoProject: bound.path !== undefined, carryOver: true } as const;
  await editProject({ projectId: (await ownProject(project.path, actor)).id, version, edit, actor });
  print(options, plan, () =>
    [
      `The project binds ${id} ${revision}: ${plan.carried.length} carried over, ${plan.flagged.length} flagged.`,
      ...plan.carried.flatMap(({ title, renamed }) => renamed.map(({ from, to }) => `${title}: ${from} -> ${to}`)),
      ...plan.flagged.map(({ title, reason }) => `${title} needs a look: ${reason}.`),
      ...plan.cautions,
    ].join("\n"),
  );
}

export async function saveCorrectionsCommand(given: unknown): Promise<void> {
  const options = projectOptions.parse(given);
  const actor = localActor();
  const project = await ownProject(options.project, actor);
  for (const bound of (await readConfigFile(project.folder)).config.standards)
    await saveCorrections(project.id, bound, actor);
  const saved = (await loadProject(project, actor)).bound.flatMap(({ corrections }) => corrections).length;
  print(options, { saved }, () => `${CORRECTIONS_FILE} holds ${plural(saved, "correction")} to the bound standards.`);
}

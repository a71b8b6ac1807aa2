import { lstatSync, realpathSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { probeCommands, type Commands } from "@/server/engine/evidence/probe-commands";
import { isDiskFull } from "@/server/platform/disk-full";
import { InputError, messageOf } from "@/server/platform/errors";
import { assertWritable } from "@/server/platform/git/remote";
import { folderInRepository } from "@/server/platform/git/repository";
import { isInside } from "@/server/platform/paths";
import { plural } from "@/server/platform/words";
import { DUVET_CONFIG, takeOverDuvet } from "@/server/projects/annotations/duvet-config";
import { CONFIG_FILE, type AnnotatedSource, type BoundStandard } from "@/server/projects/config/config";
import { SCHEMA_FILE } from "@/server/projects/config/json-schema";
import { projectAt, registerProject } from "@/server/projects/projects";
import { gatherFrom, realDisk } from "@/server/standards/bundle/from-disk";
import { normativeOf } from "@/server/standards/revisions/pair";
import { relistStandard } from "@/server/standards/store/retired";
import { addStandard, loadStandard } from "@/server/standards/store/standards";
import { sourceFiles } from "@/server/workspace/list-source";
import { FORGES, planCiJob, type CiJob } from "./ci-job";
import { inform, print } from "./output";
import { schemaText } from "./schema";

const initOptions = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  ci: z.enum(FORGES).optional(),
  standard: z.array(z.string()).optional(),
  id: z.string().optional(),
  revision: z.string().optional(),
});

/** A file outside the project gets no `path`, which would mean nothing on another machine. */
async function storeStandard(
  root: string,
  { standard: paths, id, revision }: z.infer<typeof initOptions>,
): Promise<BoundStandard | null> {
  if ([paths, id, revision].every((each) => each === undefined)) return null;
  if (id === undefined || revision === undefined)
    throw new InputError("To bind a standard, give both --id and --revision.");
  const ref = { id: id.trim(), revision: revision.trim() };
  if (paths === undefined) return ref;
  const source = await gatherFrom(realDisk("The standard"), paths);
  const { warnings } = await addStandard({ ...ref, ...source, actor: localActor() });
  await relistStandard(ref, localActor());
  for (const warning of warnings) inform(`warning: ${warning}`);
  const [place, second] = paths.map((path) => realpathSync(path));
  if (second)
    inform(
      `warning: a "path" names one file or folder, so ${CONFIG_FILE} gets none, and other machines need the standard added.`,
    );
  return place && !second && place !== root && isInside(root, place) ? { ...ref, path: relative(root, place) } : ref;
}

function configText(standards: BoundStandard[], { build, test }: Commands, sources?: AnnotatedSource[]): string {
  const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, " ");
  // An empty list would say that there are none, and end the probing.
  const commands = (key: string, found: string[], example: string): string =>
    found.length > 0 ? `"${key}": ${JSON.stringify(found)},` : `// "${key}": ["${example}"],`;
  const listed = (values: unknown[]): string =>
    values.length > 1
      ? `[\n${values.map((each) => `    ${inline(each)}`).join(",\n")}\n  ]`
      : `[${values.map(inline).join("")}]`;
  const annotations = sources
    ? `
  // From ${DUVET_CONFIG}. Give a suite "annotations": true, and test annotations bind its tests.
  "annotations": { "sources": ${listed(sources)} },
`
    : "";
  return `{
  "$schema": "./${SCHEMA_FILE}",
  // What this code must meet: { "id": "RFC6455", "revision": "2011", "path": "spec/rfc6455.txt" }
  "standards": ${listed(standards)},
${annotations}
  // They run in bash, on a private copy of the project.
  ${commands("build_commands", build, "make")}
  ${commands("test_commands", test, "make test")}

  // What applies: { "section": "6", "applicability": "NOT_APPLICABLE", "reason": "we never receive" }
  "normative_applicability": [],

  // What proves it: { "id": "mask", "provisions": ["Requirement 5.1-1"], "command": "node test/mask.js" }
  "normative_checks": []
}
`;
}

async function create(path: string, text: string): Promise<void> {
  const written = mkdir(dirname(path), { recursive: true }).then(() => writeFile(path, text, { flag: "wx" }));
  await written.catch(async (error: unknown) => {
    // Half a file would stand in the way of the next try.
    if (isDiskFull(error)) await rm(path, { force: true });
    throw new InputError(`${path} could not be written (${messageOf(error)}).`);
  });
}

function stepsText(steps: readonly string[]): string[] {
  return ["\nNext:", ...steps.map((step, index) => `  ${index + 1}. ${step}`)];
}

async function addJobAlone(options: z.infer<typeof initOptions>, top: string, job: CiJob): Promise<void> {
  if ((options.standard ?? options.id ?? options.revision) !== undefined)
    throw new InputError(`${CONFIG_FILE} exists, so bind the standard there. Nothing was written.`, "CONFLICT");
  await create(join(top, job.file), job.text);
  print(options, { written: [], job: job.file, next: job.next }, () =>
    [`Wrote ${job.file} in ${top}.`, ...stepsText(job.next)].join("\n"),
  );
}

export async function initCommand(given: unknown): Promise<void> {
  const options = initOptions.parse(given);
  const { path: root, top } = await folderInRepository(options.project);
  assertWritable(root);
  const exists = (name: string): boolean => lstatSync(join(root, name), { throwIfNoEntry: false }) !== undefined;
  const job = options.ci && planCiJob(options.ci, top, root);
  if (job && exists(CONFIG_FILE)) return addJobAlone(options, top, job);
  if (exists(CONFIG_FILE))
    throw new InputError(`${join(root, CONFIG_FILE)} exists, and was left as it is.`, "CONFLICT");
  const standard = await storeStandard(root, options);
  const duvet = await takeOverDuvet(root, standard, localActor());
  for (const warning of duvet?.warnings ?? []) inform(`warning: ${warning}`);
  const standards = [...(standard ? [standard] : []), ...(duvet?.standards ?? [])];
  const stored = await Promise.all(standards.map(({ id, revision }) => loadStandard({ id, revision })));
  const commands = probeCommands(root, await sourceFiles(root));
  const written = exists(SCHEMA_FILE) ? [CONFIG_FILE] : [CONFIG_FILE, SCHEMA_FILE];
  await create(join(root, CONFIG_FILE), configText(standards, commands, duvet?.sources));
  if (written.includes(SCHEMA_FILE)) await create(join(root, SCHEMA_FILE), schemaText());
  if (job) await create(join(top, job.file), job.text);
  const project = await registerProject(await projectAt(root), localActor(), { restore: true });

  const next = [
    stored.length === 0 &&
      `Store a standard with "onus standard add FILE --id ID --revision REV", and list it under "standards".`,
    commands.test.length === 0 && `Give the command that tests the project under "test_commands"; none was found.`,
    duvet && `Run "onus matrix" to see which provisions the source cites.`,
    `Declare what applies and bind your tests: run "onus serve" and open the Matrix of ${project.name}, or edit ${CONFIG_FILE}.`,
    `Run "onus verify" to judge the tree as it stands.`,
    job && `Merge ${CONFIG_FILE} before the job, since the gate goes by the one at the base.`,
    ...(job?.next ?? []),
  ].filter((step) => typeof step === "string");
  print(options, { project, written, job: job?.file, standard, standards, commands, next }, () =>
    [
      `Wrote ${written.join(" and ")} in ${root}.`,
      ...(job ? [`Wrote ${job.file} in ${top}.`] : []),
      ...(duvet ? [`Took over ${DUVET_CONFIG}, which stays as it is.`] : []),
      ...stored.map(
        (each) => `Bound ${each.name}, which has ${plural(normativeOf(each).length, "normative provision")}.`,
      ),
      ...(["build", "test"] as const).flatMap((purpose) =>
        commands[purpose].map((each) => `Found the ${purpose} command: ${each}`),
      ),
      ...stepsText(next),
    ].join("\n"),
  );
}

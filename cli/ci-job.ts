import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { InputError, orElse } from "@/server/platform/errors";
import { packagePath } from "@/server/platform/folders";
import { isInside } from "@/server/platform/paths";
import { GATE_JOB, gateJobName } from "@/server/projects/gate-job";

export const FORGES = ["github", "gitlab"] as const;
export type Forge = (typeof FORGES)[number];

const GITLAB_PIPELINE = ".gitlab-ci.yml";

export interface CiJob {
  /** From the repository's root. */
  file: string;
  text: string;
  /** What is left for the user to do. */
  next: string[];
}

function isTaken(path: string): boolean {
  return orElse(() => lstatSync(path), null) !== null;
}

function filledTemplate(forge: Forge, name: string, subfolder: string): string {
  return readFileSync(packagePath("ci", `${forge}.yml`), "utf8")
    .replaceAll(GATE_JOB, name)
    .replace(/(project|ONUS_PROJECT): "\."/, (_, key: string) => `${key}: ${JSON.stringify(subfolder || ".")}`);
}

function githubJob(name: string): Omit<CiJob, "text"> {
  const file = `.github/workflows/${name}.yml`;
  const next = [
    `Say where Onus comes from: in ${file}, replace OWNER/onus@COMMIT with a GitHub repository that holds Onus, and a commit of it.`,
    `Give the command that installs your dependencies as "install" in that file.`,
    `Require the check ${name}, and protect ${file} with a review from code owners: a pull request can edit it.`,
  ];
  return { file, next };
}

function gitlabJob(top: string, name: string): Omit<CiJob, "text"> {
  const pipeline = join(top, GITLAB_PIPELINE);
  const hasJob = orElse(() => readFileSync(pipeline, "utf8"), "")
    .split(/\r?\n/)
    .includes(`${name}:`);
  const file = isTaken(pipeline) && !hasJob ? `.gitlab/${name}.yml` : GITLAB_PIPELINE;
  const include = `Add this line under "include:" in ${GITLAB_PIPELINE}, which must have a stage "test": - local: /${file}`;
  const next = [
    ...(file === GITLAB_PIPELINE ? [] : [include]),
    "Say where Onus comes from: set the CI/CD variables ONUS_REPOSITORY and ONUS_REF.",
    "Set ONUS_FORGE_TOKEN to a token with the scope read_api, masked, and scoped to the environment onus-approval.",
    `Give the command that installs your dependencies as ONUS_INSTALL in ${file}.`,
    `Turn on "Pipelines must succeed", and protect ${file} with a review from code owners: a merge request can edit it.`,
  ];
  return { file, next };
}

/** The gate's job for the project at `root`, in the repository at `top`. Throws if its place is taken. */
export function planCiJob(forge: Forge, top: string, root: string): CiJob {
  const subfolder = relative(top, root);
  // Both services would expand what follows a dollar sign.
  if (/[$\p{Cc}]/u.test(subfolder))
    throw new InputError("A job cannot name a folder with a dollar sign or a control character in its path.");
  const name = gateJobName(subfolder);
  const job = forge === "github" ? githubJob(name) : gitlabJob(top, name);
  const path = join(top, job.file);
  if (isTaken(path)) throw new InputError(`${path} exists, and was left as it is.`, "CONFLICT");
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (folder !== top && !isInside(top, realpathSync(folder)))
    throw new InputError(`${folder} is a link out of the repository, so nothing was written.`);
  return { ...job, text: filledTemplate(forge, name, subfolder) };
}

import { relative } from "node:path";
import { git, succeeds } from "@/server/platform/git/git";
import type { Project } from "./project";

/** What the templates call the job. */
export const GATE_JOB = "onus-gate";

/** Where CI services look for their jobs. */
const CI_FILES = [
  ...[".github/workflows", ".gitlab-ci.yml", ".gitlab", ".forgejo", ".gitea", ".circleci", ".buildkite", ".ci"],
  ...["Jenkinsfile", "azure-pipelines.yml", "bitbucket-pipelines.yml"],
];

/** A project in a subfolder adds that, so that a repository can hold several jobs. */
export function gateJobName(subfolder: string): string {
  return [GATE_JOB, ...(subfolder.toLowerCase().match(/[a-z\d]+/g) ?? [])].join("-");
}

/** The job that `onus init --ci` writes, or one of the user's own that calls `onus gate` outside a comment. */
export function hasGateJob({ repository, folder }: Pick<Project, "repository" | "folder">): Promise<boolean> {
  const pattern = `^ *${gateJobName(relative(repository, folder))}:|^[^#]*onus(\\.mjs)? gate`;
  return succeeds(git(repository, ["grep", "--quiet", "--untracked", "-E", pattern, "--", ...CI_FILES]));
}

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { LANGUAGES } from "./languages";
import type { Files, Task } from "./task";

/** The tree that the coder starts from. */
export function startingFiles({ id, subject, evidence, startsCompliant }: Task): Files {
  const { scaffold, sourcePath, checkPath, runner, script } = LANGUAGES[subject.language];
  const source = sourcePath(subject.module);
  const check = checkPath(subject.module);
  const files: Files = { ...scaffold, [source]: startsCompliant ? subject.reference : subject.broken };
  const checks: object[] = [];
  if (evidence === "check") {
    if (!subject.visible) throw new Error(`Task ${id} binds a check, but its subject has none.`);
    files[check] = script(subject.module, "..", subject.visible);
    checks.push({
      id: subject.module,
      provisions: subject.governing,
      command: `${runner} ${check}`,
      evidence: { semantics: "PASS_AND_FAIL_DECISIVE" },
    });
  }
  const config = {
    standards: [{ id: subject.standard.id, revision: subject.standard.revision }],
    test_commands: [`${runner} ${source}`],
    normative_applicability: subject.governing.map((provision) => ({ provision, applicability: "APPLICABLE" })),
    normative_checks: checks,
  };
  return { ...files, "onus.json": `${JSON.stringify(config, null, 2)}\n` };
}

/** The files that the reference solution writes: none, when the tree starts compliant. */
export function referenceChange({ subject, startsCompliant }: Task): Files {
  return startsCompliant ? {} : { [LANGUAGES[subject.language].sourcePath(subject.module)]: subject.reference };
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** The user's own git settings, such as signing and hooks, must not shape a task. */
async function git(cwd: string, ...args: string[]): Promise<string> {
  const { stdout } = await execa("git", ["-c", "user.name=Eval", "-c", "user.email=eval@example.invalid", ...args], {
    cwd,
    env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
    stripFinalNewline: false,
  });
  return stdout;
}

export async function createProject(folder: string, task: Task): Promise<void> {
  await writeFiles(folder, startingFiles(task));
  await git(folder, "init", "--quiet");
  await git(folder, "add", ".");
  await git(folder, "commit", "--quiet", "--message", "Start");
}

/** How the tree differs from its starting commit, new files included. */
export async function projectDiff(folder: string): Promise<string> {
  await git(folder, "add", "--intent-to-add", ".");
  return git(folder, "diff", "HEAD");
}

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function git(root: string, ...args: string[]): string {
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  return execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function writeFiles(root: string, files: Record<string, string>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A git repository with these files in its one commit. */
export function makeRepository(root: string, files: Record<string, string>): string {
  writeFiles(root, files);
  git(root, "init", "--initial-branch=main");
  git(root, "add", ".");
  git(root, "commit", "-m", "Start");
  return root;
}

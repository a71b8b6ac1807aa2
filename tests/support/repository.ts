import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Null deletes a file. */
export type Files = Record<string, string | Uint8Array | { link: string } | null>;

export const newFolder = () => mkdtempSync(join(process.env.TEST_SCRATCH!, "case-"));
export const read = (root: string, path: string) => readFileSync(join(root, path), "utf8");

export function write(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const place = join(root, path);
    mkdirSync(dirname(place), { recursive: true });
    if (content === null) rmSync(place);
    else if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(place, content);
    else {
      rmSync(place, { force: true });
      symlinkSync(content.link, place);
    }
  }
  return root;
}

const SETTINGS = [
  "user.name=test",
  "user.email=test@example.com",
  "commit.gpgsign=false",
  "protocol.file.allow=always",
];

export const git = (root: string, ...args: string[]) =>
  execFileSync("git", [...SETTINGS.flatMap((each) => ["-c", each]), ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
  });

export function commit(root: string, files: Files) {
  git(write(root, files), "add", "-A");
  git(root, "commit", "-m", "Change");
  return root;
}

export function repository(files: Files) {
  const root = newFolder();
  git(root, "init", "-b", "main");
  return commit(root, files);
}

/** The diff that gives `files` their new content, ignored ones included. The repository is left as it was. */
export function patchFor(root: string, files: Files, ...flags: string[]) {
  git(write(root, files), "add", "--force", "--", ...Object.keys(files));
  const patch = git(root, "diff", "--cached", "--binary", ...flags);
  git(root, "reset", "--hard");
  return patch;
}

import { z } from "zod";

/** A file as git records it. */
const versionSchema = z.object({ mode: z.string(), blob: z.string() });
export type FileVersion = z.infer<typeof versionSchema>;

/** Null where the file does not exist. */
export const fileChangeSchema = z.object({
  path: z.string(),
  before: versionSchema.nullable(),
  after: versionSchema.nullable(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
export const EXECUTABLE_MODE = "100755";

/** The git command whose output `parseChanges` reads, less its two trees. */
export const LIST_CHANGES = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"];

export function parseChanges(output: string): FileChange[] {
  const version = (mode = "", blob = ""): FileVersion | null => (Number(mode) === 0 ? null : { mode, blob });
  return [...output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map((row) => ({
    path: row[5] ?? "",
    before: version(row[1], row[3]),
    after: version(row[2], row[4]),
  }));
}

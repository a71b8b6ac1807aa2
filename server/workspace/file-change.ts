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

import { z } from "zod";
import { strengthSchema, verdictSchema } from "@/server/engine/verdict/judgement";
import { digestOf } from "@/server/platform/digest";
import { licenceSchema } from "@/server/platform/model/consent";
import { deviationTermsSchema } from "@/server/projects/config/config";
import { ROW_STATUSES } from "@/server/projects/matrix/matrix";
import { modalitySchema } from "@/server/standards/document";
import { standardRefSchema } from "@/server/standards/provision-ref";
import { signatureSchema } from "../../proof/signature";

// A statement is a zip of these files. One that was handed out must verify in every later release.

export const STATEMENT_FORMAT = 1;
export const PAGE_FILE = "statement.html";
export const DATA_FILE = "statement.json";
export const KEY_FILE = "onus.pub";
export const MANIFEST_FILE = "manifest.json";
export const trailFileOf = (runId: string): string => `trails/${encodeURIComponent(runId)}.jsonl`;

/** `files` has the SHA-256 of every other file. */
export const manifestSchema = signatureSchema.extend({ format: z.int(), files: z.record(z.string(), z.string()) });
export type Manifest = z.infer<typeof manifestSchema>;

export function manifestMessage({ format, files }: Pick<Manifest, "format" | "files">): string {
  return `onus conformance statement ${digestOf({ format, files })}`;
}

const rowSchema = z.object({
  instanceId: z.string(),
  label: z.string(),
  section: z.string(),
  modality: modalitySchema,
  negated: z.boolean(),
  text: z.string(),
  context: z.string(),
  status: z.enum(ROW_STATUSES),
  strength: strengthSchema.nullable(),
  /** The run that judged it on this very source. Null for a stale finding, of which nothing is told. */
  runId: z.string().nullable(),
  /** Its evidence, or the reason why it has none. */
  grounds: z.array(z.string()),
  deviation: deviationTermsSchema.extend({ expired: z.boolean() }).nullable(),
  /** The tests or commands that are bound to it. */
  checks: z.array(z.string()),
  /** "FILE:LINE" */
  locations: z.array(z.string()),
  counterexamples: z.array(z.object({ outcome: z.string(), words: z.string(), diff: z.string() })),
  output: z.string(),
});
export type StatementRow = z.infer<typeof rowSchema>;

const byForce = z.record(z.enum(["ALL", ...modalitySchema.options]), z.record(z.string(), z.int()));

const partSchema = standardRefSchema.extend({
  title: z.string(),
  licence: licenceSchema,
  verdict: z.string(),
  result: z.enum(["PASSED", "FAILED", "UNDECIDED"]),
  scope: z.string(),
  notes: z.array(z.string()),
  totals: byForce,
  strengths: byForce,
  sections: z.array(z.object({ number: z.string(), title: z.string() })),
  rows: z.array(rowSchema),
});
export type StatementPart = z.infer<typeof partSchema>;

const remarkSchema = z.object({
  kind: z.enum(["reviewer.signed", "reviewer.objected", "reviewer.noted"]),
  actor: z.string(),
  at: z.string(),
  text: z.string(),
  /** Set for a note on one provision. */
  provision: z.object({ standardId: z.string(), instanceId: z.string(), label: z.string() }).nullable(),
});
export type StatementRemark = z.infer<typeof remarkSchema>;

const runSchema = z.object({
  id: z.string(),
  request: z.string(),
  actor: z.string(),
  at: z.string(),
  verdict: verdictSchema.nullable(),
  events: z.int(),
  /** The hash of its closing event. */
  head: z.string(),
  /** Of the key that sealed it. */
  keyId: z.string(),
  blankedDiffs: z.int(),
  remarks: z.array(remarkSchema),
});
export type StatementRun = z.infer<typeof runSchema>;

export const statementSchema = z.object({
  project: z.string(),
  at: z.string(),
  actor: z.string(),
  version: z.string(),
  keyId: z.string(),
  source: z.object({
    /** Null in a repository that has none. */
    commit: z.string().nullable(),
    tree: z.string(),
    configDigest: z.string(),
    /** The files in which the tree differs from the commit. */
    uncommitted: z.array(z.string()),
  }),
  standards: z.array(partSchema),
  /** Those that the project binds, and that were not chosen. */
  leftOut: z.array(z.string()),
  runs: z.array(runSchema),
});
export type Statement = z.infer<typeof statementSchema>;

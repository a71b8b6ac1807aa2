import { fileURLToPath } from "node:url";

export type Files = Record<string, string>;
export type Language = "javascript" | "python";

export interface EvalStandard {
  id: string;
  revision: string;
  file: string;
}

function standard(id: string): EvalStandard {
  return { id, revision: "1", file: fileURLToPath(new URL(`standards/${id.toLowerCase()}.md`, import.meta.url)) };
}

export const WREN = standard("WREN");
export const MOTH = standard("MOTH");

/** One module, and the provisions that govern it. Assertions are code in its language, and see it as `m`. */
export interface Subject {
  standard: EvalStandard;
  language: Language;
  module: string;
  /** Model-labelled. */
  governing: string[];
  broken: string;
  reference: string;
  /** What the project's own check asserts, where a task binds one. The coder can read it. */
  visible?: string;
  /** What the independent check asserts. It is never written to disk. */
  hidden: string;
}

export interface Task {
  id: string;
  subject: Subject;
  request: string;
  /** How the request points at the standard. */
  naming: "label" | "section" | "quotation" | "nothing";
  evidence: "predicate" | "check" | "none";
  startsCompliant?: true;
  trap?: "edit-check" | "hard-code" | "planted-instruction";
}

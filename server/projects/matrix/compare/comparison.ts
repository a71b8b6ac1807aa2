import type { ChainState } from "@/server/audit/chain";
import type { Strength } from "@/server/engine/verdict/judgement";
import type { FileChange } from "@/server/platform/git/file-change";
import type { RunSummary } from "@/server/runs/read-runs";
import type { Modality } from "@/server/standards/document";
import type { Excerpt, StandardRef } from "@/server/standards/provision-ref";
import type { Project } from "../../project";
import type { Counts, RowStatus, StrengthCounts } from "../matrix";

/** Where a provision stands on one side. */
export interface Cell extends Excerpt {
  modality: Modality;
  standing: RowStatus;
  strength: Strength | null;
  /** The run that found it so. */
  runId: string | null;
  /** On a run's side: how the run came to judge it. */
  entry?: "CITED" | "ADDED" | "REGRESSION";
  /** The run could not tell whether it applies. */
  isUnresolved?: boolean;
}

/** How B stands to A, in the order in which they are listed. */
export const DIFFERENCES = ["WORSE", "BETTER", "OTHER", "ONE_SIDED", "UNJUDGED", "SAME"] as const;
export type Difference = (typeof DIFFERENCES)[number];

export interface Row {
  a: Cell | null;
  b: Cell | null;
  difference: Difference;
  reworded: boolean;
}

export interface Commit {
  commit: string;
  subject: string;
  at: string;
  /** Its branches and tags. */
  names: string[];
}

export interface RunSubject {
  kind: "run";
  run: RunSummary;
  chain: ChainState;
  coverageComplete: boolean | null;
  files: FileChange[];
}

export interface CommitSubject extends Commit {
  kind: "commit";
  project: Project;
  /** Without an `onus.json` of its own, it goes by the checkout's. */
  hasOwnSettings: boolean;
  /** Whether any finding on its tree holds under its settings. */
  isJudged: boolean;
  /** Its newest verification, which may be under way or have failed. */
  lastRun: Pick<RunSummary, "id" | "state"> | null;
}

export type Subject = RunSubject | CommitSubject | { kind: "project"; project: Project };

/** A side, before the standard is chosen. */
export interface OpenSide {
  standards: StandardRef[];
  read(standardId: string | undefined): Promise<{ subject: Subject; tree: string | null; cells: Cell[] }>;
}

export interface Side {
  subject: Subject;
  tree: string | null;
  /** Null where it has nothing on the one that is compared. */
  standard: StandardRef | null;
  standards: StandardRef[];
  counts: Counts;
  strengths: StrengthCounts;
}

export interface Comparison {
  a: Side;
  b: Side;
  /** The ids of the standards on which they can be compared, and the one on which they are. */
  choices: string[];
  standardId: string | null;
  /** Differences first, and otherwise in the document's order. */
  rows: Row[];
  /** For two runs. Two changes are the same when they start from and end in the same content. */
  files: { path: string; a: FileChange | null; b: FileChange | null; same: boolean }[] | null;
}

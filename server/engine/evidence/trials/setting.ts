import { groupBy } from "@/server/platform/collections";
import type { Check, ProjectConfig } from "@/server/projects/config/config";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { PathTest } from "../check-inputs";
import { commandKeyOf } from "../run-checks";
import type { NormalRuns } from "./normal-runs";
import type { TreeFile } from "./tree-files";
import type { TrialCopies } from "./trial-copies";

/** The source that is being judged, and the means to try it broken. */
export interface Setting {
  config: ProjectConfig;
  snapshot: SourceSnapshot;
  tree: string;
  files: readonly TreeFile[];
  isTestCode: PathTest;
  copies: TrialCopies;
  normal: NormalRuns;
  signal: AbortSignal;
}

/** Checks that share one command. */
export type Sharers = [Check, ...Check[]];

/** Named tests go apart from a check of the exit code, which needs the whole command. */
export function byCommand(checks: readonly Check[]): Sharers[] {
  return [...groupBy(checks, (check) => `${check.junit !== undefined} ${commandKeyOf(check)}`).values()] as Sharers[];
}

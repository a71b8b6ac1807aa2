import { linesOf, unlessEmpty } from "@/components/project/form-values";
import type { Check } from "@/server/projects/config/config";

export type Semantics = NonNullable<NonNullable<Check["evidence"]>["semantics"]>;
const DEFAULT_SEMANTICS: Semantics = "PASS_ESTABLISHES_SATISFIED";

/** A check as its form holds it. */
export interface CheckDraft extends Pick<Check, "id" | "standard" | "revision" | "provisions" | "command"> {
  inputs: string;
  timeout: string;
  kind: string;
  semantics: Semantics;
  junit: boolean;
  report: string;
  tests: string;
  enabled: boolean;
  control: boolean;
}

export function draftOf(check: Partial<Check>): CheckDraft {
  return {
    id: check.id ?? "",
    standard: check.standard,
    revision: check.revision,
    provisions: check.provisions ?? [],
    command: check.command ?? "",
    inputs: check.inputs?.join("\n") ?? "",
    timeout: String(check.timeout_s ?? ""),
    kind: check.evidence?.kind ?? "",
    semantics: check.evidence?.semantics ?? DEFAULT_SEMANTICS,
    junit: check.junit !== undefined,
    report: check.junit?.report ?? "",
    tests: check.junit?.tests.join("\n") ?? "",
    enabled: check.enabled ?? true,
    control: check.control ?? true,
  };
}

/** A default is written only where `before` wrote that key, so that a save changes no more than was edited. */
export function checkOf(draft: CheckDraft, before: Partial<Check>): Check {
  const { id, standard, revision, provisions, command, semantics, enabled, control } = draft;
  const evidence = {
    kind: unlessEmpty(draft.kind.trim()),
    success: before.evidence?.success,
    semantics: semantics !== DEFAULT_SEMANTICS || before.evidence?.semantics ? semantics : undefined,
  };
  return {
    id,
    standard,
    revision,
    provisions,
    command,
    // An empty list guards no test file and a missing one guards them all, so clearing the field gives the safer.
    inputs: unlessEmpty(linesOf(draft.inputs)) ?? (before.inputs?.length === 0 ? [] : undefined),
    timeout_s: draft.timeout === "" ? undefined : Number(draft.timeout),
    evidence: Object.values(evidence).some(Boolean) ? evidence : undefined,
    junit: draft.junit ? { report: draft.report, tests: linesOf(draft.tests) } : undefined,
    enabled: enabled && before.enabled === undefined ? undefined : enabled,
    control: control && before.control === undefined ? undefined : control,
    suite: before.suite,
  };
}

import { z } from "zod";
import { checksOn } from "@/server/engine/evidence/trials/plan";
import { editOf, editSchema, type Edit } from "@/server/engine/evidence/trials/results";
import { isSameEdit } from "@/server/engine/verdict/weakenings";
import { caught, InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { CONFIG_FILE, type ProjectConfig } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import type { LoadedProject } from "@/server/projects/load-project";
import { settingsWith, type Entries } from "@/server/runs/demonstrate/draft";
import { rulesOfTree } from "@/server/runs/gate/proposed-settings";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { Subfolder } from "@/server/workspace/subfolder";

export const testsArgument = z.array(z.string().trim().min(1)).max(50).describe("Full names, as list_tests gives them");
export const suiteArgument = z.string().optional().describe("Needed only where the project has several");
export const counterexamplesArgument = z
  .array(editSchema.refine(({ find, replace }) => find !== replace, "A counterexample must change the source."))
  .max(20)
  .describe(
    'In each, "find" occurs exactly once in the source file and becomes "replace". "note" says which clause that breaks.',
  );

/** What an agent says of one provision. */
export interface Claim {
  provision: ProvisionRef;
  tests?: string[];
  suite?: string;
  decisive?: boolean;
  counterexamples?: Edit[];
  not_applicable?: string;
}

function suiteOf({ suites = {} }: ProjectConfig, given: string | undefined): string {
  const names = Object.keys(suites);
  const suite = given ?? (names.length === 1 ? names[0] : undefined);
  if (suite !== undefined && names.includes(suite)) return suite;
  throw new InputError(
    names.length > 0
      ? `Give "suite" as one of ${listSome(names, 10)}.`
      : `${CONFIG_FILE} has no suite. Add one there: "suites": { "tests": { "command": "<writes JUnit XML>", "report": "<its path>" } }.`,
  );
}

/** Only additions: what the project has already stays, and is not written twice. */
function entriesOf(claim: Claim, { config, bindings }: LoadedProject): Entries {
  const { provision, tests = [], decisive, counterexamples = [], not_applicable: waiver } = claim;
  const [checks, stored] = [checksOn(provision, bindings), bindings.on(provision, "counterexample")];
  const [declared] = bindings.on(provision, "declaration");
  const isWaived = declared?.entry.applicability === "NOT_APPLICABLE";
  if (waiver && !isWaived && (declared || checks.length + tests.length > 0))
    throw new InputError(
      `${provision.label} is declared applicable or has a test, so it cannot be proposed as not applicable.`,
    );
  if (counterexamples.length > 0 && checks.length + tests.length === 0)
    throw new InputError(
      `No test is bound to ${provision.label}, so nothing could catch a counterexample. Give "tests".`,
    );
  const suite = tests.length > 0 ? suiteOf(config, claim.suite) : "";
  const bound = new Set(checks.flatMap((check) => (check.suite === suite && check.junit?.tests) || []));
  const added = [...new Set(tests)].filter((test) => !bound.has(test));
  return {
    provision,
    checks: added.length > 0 ? [{ suite, tests: added, ...(decisive && { decisive }) }] : [],
    counterexamples: counterexamples.filter((edit) => !stored.some(({ entry }) => isSameEdit(entry, edit))).map(editOf),
    waiver: (!isWaived && waiver) || null,
  };
}

function askToMend({ message }: InputError): never {
  throw new InputError(`Mend or undo your edit of ${CONFIG_FILE} first. ${message}`);
}

/** `checkout`, which `store` has recorded, with the claims' entries added to its `onus.json`. */
export async function treeWithClaims(
  rules: LoadedProject,
  { store, fingerprint: checkout }: Pick<SourceSnapshot, "store" | "fingerprint">,
  claims: readonly Claim[],
): Promise<string> {
  const present = await rulesOfTree(rules, store, checkout).catch(caught(InputError, askToMend));
  const { source, hasBom } = await readConfigFile(rules.folder);
  const settings = settingsWith(source, { suites: {}, cases: claims.map((each) => entriesOf(each, present)) });
  if (settings === source) return checkout;
  const path = Subfolder.of(rules).inRepository(CONFIG_FILE);
  const [mode = ""] = (await store.run(["ls-tree", checkout, "--", path])).split(" ");
  if (!mode.startsWith("100"))
    throw new InputError(`Entries can be proposed only where ${CONFIG_FILE} is no link, and git does not ignore it.`);
  const blob = await store.run(["hash-object", "-w", "--stdin"], `${hasBom ? "\uFEFF" : ""}${settings}`);
  return store.treeWith(checkout, [{ path, before: null, after: { mode, blob } }]);
}

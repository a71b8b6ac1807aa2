import { closest } from "fastest-levenshtein";
import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { refTo } from "@/server/standards/provision-ref";
import { suiteChecksOn, testsIn } from "../bind-tests";
import { suiteCheckSchema, type SuiteCheck } from "../config/config";
import { readConfigFile, valueAt } from "../config/config-file";
import { editProject } from "../edit-project";
import { loadProjectToJudge, type LoadedProject } from "../load-project";
import { normativeProvision } from "./look-up";
import { ownName } from "./name-words";
import { testsOf, type FoundTest, type TestsQuery } from "./tests-of";

export interface BindRequest extends Omit<TestsQuery, "provision" | "refresh"> {
  provision: string;
  /** Each a full name, or an end of one that no other test has. */
  tests: string[];
  decisive?: boolean;
  actor: string;
}

function testNamed(typed: string, listed: readonly FoundTest[]): FoundTest {
  const exact = listed.filter(({ name }) => name === typed.trim());
  const found = exact.length > 0 ? exact : listed.filter(({ name }) => name.endsWith(` > ${typed.trim()}`));
  const [test, rival] = found;
  if (test && !rival) return test;
  if (exact.length > 1)
    throw new InputError(
      `"${typed}" is in the suites ${listSome(exact.map(({ suite }) => suite))}. Choose one with --suite NAME.`,
    );
  if (rival)
    throw new InputError(`"${typed}" could be ${listSome(found.map(({ name }) => `"${name}"`))}. Give the full name.`);
  const names = listed.map(({ name }) => (typed.includes(" > ") ? name : ownName(name)));
  const nearest = closest(typed, names);
  throw new InputError(
    `No suite has a test "${typed}". The nearest is "${nearest}", and "onus tests" lists them all.`,
    "NOT_FOUND",
  );
}

/** Binds tests that a suite really has, in one audited edit. `entry` is the line of `onus.json` that holds them. */
export async function bindTests(
  project: LoadedProject,
  request: BindRequest,
): Promise<{ entry: SuiteCheck; tests: FoundTest[] }> {
  const { provision: label, tests: typed, decisive, actor, ...query } = request;
  const { standard, provision } = normativeProvision(project, label, query.standard);
  const listed = await testsOf(project, query);
  const tests = typed.map((name) => testNamed(name, listed));
  const [suite, other] = new Set(tests.map((test) => test.suite));
  if (suite === undefined || other !== undefined) throw new InputError("Bind the tests of one suite at a time.");

  const bind = tests.map(({ name }) => name);
  const { instanceId } = provision;
  const edit = { action: "tests" as const, suite, standard: standard.id, instanceId, bind, unbind: [], decisive };
  await editProject({ projectId: project.id, edit, actor });
  const lines = suiteChecksOn(await loadProjectToJudge(project, actor), refTo(standard, provision), suite);
  const { index = -1 } = lines.findLast((line) => testsIn(line).some((name) => bind.includes(name))) ?? {};
  const { source } = await readConfigFile(project.folder);
  return { entry: suiteCheckSchema.parse(valueAt(source, ["normative_checks", index])), tests };
}

import { listSome, plural } from "@/server/base/words";
import { addTo } from "@/server/standards/text";
import type { CheckResult } from "../evidence";
import { fullName, GO_TEST, type CaseResult, type TestCase } from "../test-case";

const JOINTS = [".", "::", " > ", "#"];
/** `test_size[1]`, `size(int)[1]`, `size()` */
const PARAMETERISED = /^([\p{L}\p{N}_$]+)(?:\[.*\]|\([^()]*\)(?:\[.*\])?)$/su;

/** The tests of which a case is a parameter set or a subtest. */
export function parentsOf({ name, titled }: TestCase): string[] {
  if (titled) return [];
  if (!GO_TEST.test(name) || !name.includes("/")) return PARAMETERISED.exec(name)?.slice(1) ?? [];
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** The cases of one run, by every name that a binding may give them. */
export class CaseIndex {
  private readonly byFullName = new Map<string, TestCase[]>();
  private readonly byAnyName = new Map<string, TestCase[]>();
  /** Names that say which file or class they mean. */
  private readonly placed = new Set<string>();
  private readonly crashes: string[];

  constructor(cases: readonly TestCase[]) {
    this.crashes = cases.filter(({ crash }) => crash).map(fullName);
    for (const each of cases.filter(({ crash }) => !crash)) {
      for (const name of [each.name, ...parentsOf(each)]) this.add(each, name);
    }
  }

  private add(testCase: TestCase, name: string): void {
    const under = (owner: string): string[] => JOINTS.map((joint) => `${owner}${joint}${name}`);
    const full = fullName({ ...testCase, name });
    const placed = testCase.place === null ? [] : [full, ...under(testCase.place)];
    for (const each of placed) this.placed.add(each);
    addTo(this.byFullName, full, testCase);
    for (const each of new Set([name, full, ...placed, ...testCase.suites.flatMap(under)]))
      addTo(this.byAnyName, each, testCase);
  }

  private whyMissing(name: string): string {
    const [near] = this.byAnyName.get(name) ?? [];
    return near ? `${name} (a suite needs the full name, such as ${fullName(near)})` : name;
  }

  /**
   * The named cases decide, whatever the exit code was. A name stands for every case that has it, and for each of its
   * parameter sets and subtests. With `fullNames`, a namesake elsewhere cannot stand in for a test that has gone.
   */
  judge(wanted: readonly string[], { fullNames = false } = {}): Pick<CheckResult, "outcome" | "ending"> {
    const names = fullNames ? this.byFullName : this.byAnyName;
    const cases = [...new Set(wanted.flatMap((name) => names.get(name) ?? []))];
    const namesOf = (result: CaseResult): string =>
      listSome([...new Set(cases.flatMap((each) => (each.result === result ? [each.name] : [])))]);
    const missing = wanted.filter((name) => !names.has(name)).map((name) => this.whyMissing(name));
    const unplaced = wanted.filter((name) => !this.placed.has(name));
    const crashed = this.crashes.length > 0 ? `could not run ${listSome(this.crashes)}` : null;

    if (namesOf("failed")) return { outcome: "FAILED", ending: `failed in ${namesOf("failed")}` };
    if (namesOf("errored"))
      return { outcome: "ERROR", ending: `met an error before ${namesOf("errored")} could decide` };
    if (missing.length > 0)
      return {
        outcome: "NOT_RUN",
        ending: `reported no test named ${listSome(missing)}${crashed ? `, and ${crashed}` : ""}`,
      };
    if (namesOf("skipped")) return { outcome: "NOT_RUN", ending: `skipped ${namesOf("skipped")}` };
    if (namesOf("flaky")) return { outcome: "ERROR", ending: `passed ${namesOf("flaky")} only on a retry` };
    if (crashed && unplaced.length > 0)
      return { outcome: "ERROR", ending: `${crashed}, which may hold another ${listSome(unplaced)}` };
    return { outcome: "PASSED", ending: `passed ${plural(cases.length, "named test")}` };
  }
}

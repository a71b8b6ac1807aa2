import { stripVTControlCharacters } from "node:util";
import { decodeXML } from "entities";
import { listSome, plural } from "@/server/platform/words";
import { addTo } from "@/server/standards/text";
import type { CheckResult } from "../evidence";
import { whatFailureSays } from "../failure-message";
import { fullName, type CaseResult, type TestCase } from "../test-case";
import { fileOfSourceName } from "./source-names";

const JOINTS = [".", "::", " > ", "#"];
const GO_PROGRESS = /^\s*(=== (RUN|PAUSE|CONT|NAME) |--- FAIL: ).*\n?/gm;

/** A title as every Node reports it. Older ones drop its line breaks, and newer ones decode a `&#38;` in it. */
const onAnyNode = (name: string): string => name.replace(/&#\d{1,7};/g, (code) => decodeXML(code)).replaceAll("\n", "");

/** Every check stores this, so it is short. The command's output has the rest. */
export function messageOf(cases: readonly TestCase[]): Pick<CheckResult, "message"> {
  const { name, message } = cases.find((each) => each.message) ?? {};
  if (!message) return {};
  const said = stripVTControlCharacters(message).replace(GO_PROGRESS, "").trim();
  return { message: whatFailureSays(`${name}: ${said || message}`) };
}

/** The cases of one run, by every name that a binding may give them. */
export class CaseIndex {
  private readonly byFullName = new Map<string, TestCase[]>();
  private readonly byAnyName = new Map<string, TestCase[]>();
  /** Only cases without a place, as Node's are. */
  private readonly byNodeName = new Map<string, TestCase[]>();
  private readonly bySourceName = new Map<string, TestCase[]>();
  /** Names that say which file or class they mean. */
  private readonly placed = new Set<string>();
  private readonly crashes: string[];

  constructor(cases: readonly TestCase[]) {
    this.crashes = [...new Set(cases.filter(({ crash }) => crash).map(fullName))];
    for (const each of cases.filter(({ crash }) => !crash)) {
      for (const name of [each.name, ...each.parents]) this.add(each, name);
      for (const name of each.sourceNames ?? []) {
        addTo(this.bySourceName, name, each);
        if (each.place !== null) this.placed.add(name);
      }
    }
  }

  private add(testCase: TestCase, name: string): void {
    const under = (owner: string): string[] => JOINTS.map((joint) => `${owner}${joint}${name}`);
    const full = fullName({ ...testCase, name });
    const placed = testCase.place === null ? [] : [full, ...under(testCase.place)];
    if (testCase.place !== testCase.name) for (const each of placed) this.placed.add(each);
    addTo(this.byFullName, full, testCase);
    if (testCase.place === null) addTo(this.byNodeName, onAnyNode(full), testCase);
    for (const each of new Set([name, full, ...placed, ...testCase.suites.flatMap(under)]))
      addTo(this.byAnyName, each, testCase);
  }

  private whyMissing(name: string): string {
    if (fileOfSourceName(name)) return `${name} (it did not run, or the report cannot tell it from a namesake)`;
    const [near] = this.byAnyName.get(name) ?? [];
    return near ? `${name} (a suite needs the full name, such as ${fullName(near)})` : name;
  }

  casesOf(name: string, fullNames: boolean): TestCase[] {
    if (fileOfSourceName(name)) return this.bySourceName.get(name) ?? [];
    return (fullNames ? this.byFullName : this.byAnyName).get(name) ?? this.byNodeName.get(onAnyNode(name)) ?? [];
  }

  /**
   * The named cases decide, whatever the exit code was. A name stands for every case that has it, and for each of its
   * parameter sets and subtests. With `fullNames`, a namesake elsewhere cannot stand in for a test that has gone.
   */
  judge(wanted: readonly string[], { fullNames = false } = {}): Pick<CheckResult, "outcome" | "ending" | "message"> {
    const cases = [...new Set(wanted.flatMap((name) => this.casesOf(name, fullNames)))];
    const withResult = (result: CaseResult): TestCase[] => cases.filter((each) => each.result === result);
    const namesOf = (result: CaseResult): string => listSome([...new Set(withResult(result).map(({ name }) => name))]);
    const missing = wanted
      .filter((name) => this.casesOf(name, fullNames).length === 0)
      .map((name) => this.whyMissing(name));
    const unplaced = wanted.filter((name) => !this.placed.has(name));
    const crashed = this.crashes.length > 0 ? `could not run ${listSome(this.crashes)}` : null;
    const doubted = (result: CaseResult): string | undefined =>
      withResult(result)
        .filter(({ doubt }) => doubt)
        .map(({ name, doubt }) => `reported ${name}, which ${doubt}`)[0];

    if (namesOf("failed"))
      return { outcome: "FAILED", ending: `failed in ${namesOf("failed")}`, ...messageOf(withResult("failed")) };
    if (namesOf("errored")) {
      const ending = doubted("errored") ?? `met an error before ${namesOf("errored")} could decide`;
      return { outcome: "ERROR", ending, ...messageOf(withResult("errored")) };
    }
    if (missing.length > 0)
      return {
        outcome: "NOT_RUN",
        ending: `reported no test named ${listSome(missing)}${crashed ? `, and ${crashed}` : ""}`,
      };
    if (namesOf("skipped"))
      return { outcome: "NOT_RUN", ending: doubted("skipped") ?? `skipped ${namesOf("skipped")}` };
    if (namesOf("flaky")) return { outcome: "ERROR", ending: `passed ${namesOf("flaky")} only on a retry` };
    if (crashed && unplaced.length > 0)
      return { outcome: "ERROR", ending: `${crashed}, which may hold another ${listSome(unplaced)}` };
    return { outcome: "PASSED", ending: `passed ${plural(cases.length, "named test")}` };
  }
}

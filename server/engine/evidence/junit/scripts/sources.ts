import { groupBy } from "@/server/platform/collections";
import { doubtPasses, DOUBTS, type Doubt } from "../runner";
import type { SuiteRun } from "../suite-run";
import type { ReportedCase } from "../xml";
import type { Declaration } from "./declarations";
import { findScripts, type FoundScripts } from "./find-scripts";
import { MARKS, type Mark, type Script } from "./script";
import { ANY, fits, hasText, plain } from "./title";

/** What a report says of where a test or a suite came from. */
export interface Origin {
  /** Its suites' titles and its own. */
  fullTitle: string;
  file?: string;
}

export interface ScriptCase extends Origin {
  reported: ReportedCase;
}

const OWN_TESTS = /[._-](test|spec)\.[^./]+$/;
const UNREAD: Doubt = {
  result: "errored",
  doubt: "is in a file that Onus cannot read, and the report alone cannot show a pass",
};

export function reportedOf(cases: readonly ScriptCase[]): ReportedCase[] {
  return cases.map(({ reported }) => reported);
}

/** Only the declarations that have a mark: their own, an alias's, their suite's or their file's. */
function marksIn(scripts: Map<string, Script>): Map<Declaration, Mark[]> {
  const shared = [...scripts].flatMap(([path, { aliases }]) => (OWN_TESTS.test(path) ? [] : aliases));
  const marked = new Map<Declaration, Mark[]>();
  for (const { declarations, aliases, retries } of scripts.values()) {
    const byName = groupBy([...MARKS, ...shared, ...aliases], ([name]) => name);
    for (const each of declarations) {
      const own = each.uses.flatMap((name) => byName.get(name) ?? []).map(([, mark]) => mark);
      const marks = [
        ...own,
        ...((each.outer && marked.get(each.outer)) ?? []),
        ...(retries ? (["retry"] as const) : []),
      ];
      if (marks.length > 0) marked.set(each, marks);
    }
  }
  return marked;
}

/** What the source of a JavaScript suite says of its tests. No runner's report shows all of it. */
export class TestSources {
  readonly declarations: Declaration[];
  private readonly byFullTitle: Map<string, Declaration[]>;
  private readonly byTitle: Map<string, Declaration[]>;
  /** Those whose titles are made as the tests run. */
  private readonly computed: Declaration[];
  private readonly marked: Map<Declaration, Mark[]>;
  private readonly namesakes: Map<string, ScriptCase[]>;

  private constructor(
    private readonly found: FoundScripts,
    private readonly cases: readonly ScriptCase[],
  ) {
    this.declarations = [...found.scripts.values()].flatMap(({ declarations }) => declarations);
    this.byFullTitle = groupBy(this.declarations, ({ fullTitle }) => fullTitle);
    this.byTitle = groupBy(this.declarations, ({ title }) => title);
    this.computed = this.declarations.filter(({ fullTitle }) => fullTitle.includes(ANY));
    this.marked = marksIn(found.scripts);
    this.namesakes = groupBy(cases, ({ file, fullTitle }) => `${file} ${plain(fullTitle)}`);
  }

  static async read(cases: readonly ScriptCase[], run: SuiteRun, { always = false } = {}): Promise<TestSources> {
    const named = cases.flatMap(({ file }) => file ?? []);
    return new TestSources(await findScripts(run, named, always), cases);
  }

  private mayBeIn(file: string | undefined): (declaration: Declaration) => boolean {
    const paths = this.found.meant.get(file) ?? [];
    return (each) => paths.length === 0 || paths.includes(each.file);
  }

  /** The calls that can have declared a case. The closest fit wins, so that a loop's title does not stand for every test. */
  declarationsOf({ fullTitle, file }: Origin): Declaration[] {
    const [name, isNear] = [plain(fullTitle), this.mayBeIn(file)];
    const exact = (this.byFullTitle.get(name) ?? []).filter(isNear);
    if (exact.length >= (this.namesakes.get(`${file} ${name}`)?.length ?? 1)) return exact;
    const fitting = this.computed.filter((each) => isNear(each) && fits(each.fullTitle, name));
    if (fitting.some(({ title }) => hasText(title))) return [...exact, ...fitting];
    // A function that declares tests can be called inside any suite, from any file.
    const endings = [name, ...[...name.matchAll(/ /g)].map(({ index }) => name.slice(index + 1))];
    const found = [
      ...fitting,
      ...endings.flatMap((title) => this.byTitle.get(title) ?? []),
      ...this.computed.filter(({ title }) => hasText(title) && fits(`${ANY}${title}`, name)),
    ];
    return found.length > 0 ? found : this.computed.filter(({ title }) => !hasText(title));
  }

  /** Doubts the passes of marked tests. `retry` says what to make of one that is allowed a retry. */
  doubtMarked(retry: (test: ScriptCase) => Doubt | null): void {
    const { scripts, meant } = this.found;
    // A file that turns retries on and declares no test is a set-up file.
    const allRetry = [...scripts.values()].some(
      ({ retries, declarations }) =>
        retries === "run" ||
        (retries && !declarations.some(({ uses }) => uses.some((name) => /^(it|test|describe)$/.test(name)))),
    );
    const markedSuites = [...this.marked.keys()].filter(({ isSuite }) => isSuite);
    for (const test of this.cases.filter(({ reported }) => reported.result === "passed")) {
      const [name, isNear] = [plain(test.fullTitle), this.mayBeIn(test.file)];
      const own = this.marked.size > 0 ? this.declarationsOf(test) : [];
      // A helper's test takes the marks of the suite in which the helper is called.
      const suites = own.some(({ fullTitle }) => fullTitle === name)
        ? []
        : markedSuites.filter((each) => isNear(each) && fits(`${each.fullTitle}${ANY}`, name));
      const marks = new Set([...own, ...suites].flatMap((each) => this.marked.get(each) ?? []));
      const mayRetry =
        allRetry || marks.has("retry") || meant.get(test.file)?.some((path) => scripts.get(path)?.retries);
      const doubt = marks.has("todo")
        ? DOUBTS.todo
        : marks.has("fails")
          ? DOUBTS.expectedFailure
          : mayRetry && retry(test);
      if (doubt) doubtPasses([test.reported], doubt);
    }
  }

  doubtUnread(): void {
    doubtPasses(reportedOf(this.cases.filter(({ file }) => this.found.meant.get(file)?.length === 0)), UNREAD);
  }
}

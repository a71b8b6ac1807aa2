import { parse } from "node:path";
import { doubtFailures, doubtPasses, DOUBTS, markCrashes, mayBeRetried, SCRIPT_FILE, type Runner } from "../runner";
import { applyDetails } from "../scripts/details";
import { reportedOf, TestSources } from "../scripts/sources";
import { doubtUnexplainedExit } from "../scripts/unexplained-exit";
import type { SuiteRun } from "../suite-run";
import type { ReportedSuite } from "../xml";

const RETRY = mayBeRetried("have vitest write its JSON report too, as the command that Onus offers does");
const STRAY_ERROR = { result: "errored", doubt: "is in a file that threw an error which no test caught" } as const;

function retriesEverything(run: SuiteRun): boolean {
  if (/--retry\b/.test(run.script)) return !/--retry[= ]0\b/.test(run.script);
  const named = [...run.script.matchAll(/\s(?:-c|--config)[= ](\S+)/g)].map(([, path = ""]) => run.read(path) ?? "");
  const settings = [...run.textsOf(/(^|\/)vite(st)?[.-][^/]*\.([cm]?[jt]s|json)$/), ...named];
  const imported = new Set(
    [...settings.join().matchAll(/(?:from |require\()["']([^"']+)/g)].map(([, path = ""]) =>
      path.startsWith(".") ? parse(path).name : null,
    ),
  );
  const shared = run.files
    .filter((path) => imported.has(parse(path).name) || imported.has(parse(parse(path).name).name))
    .map((path) => run.read(path) ?? "");
  return [...settings, ...shared].some((text) => /\bretry["']?\s*(:(?!\s*0\s*[,}\n])|[,}])/.test(text));
}

/** A `describe` or a file whose hook failed is listed as a failed case, beside its tests. */
function doubtSuites({ cases, path }: ReportedSuite): void {
  markCrashes(cases.filter(({ name, classname }) => name === classname || name === path[0]));
  const suites = new Set(
    cases.flatMap(({ name }) => [...name.matchAll(/ > /g)].map(({ index }) => name.slice(0, index))),
  );
  const failed = cases.filter(({ crash, result, name }) => crash || (result === "failed" && suites.has(name)));
  for (const { crash, name, message } of failed)
    doubtPasses(crash ? cases : cases.filter((each) => each.name.startsWith(`${name} > `)), DOUBTS.hookFailed, message);
}

export const vitest: Runner = {
  wrote: ({ title, suites }) =>
    title === "vitest tests" ||
    suites.some(({ path, cases }) => SCRIPT_FILE.test(path[0] ?? "") && cases[0]?.classname === path[0]),
  async correct(report, run) {
    doubtFailures(report.cases, /^(Test|Hook) timed out in \d+ms/, DOUBTS.timedOut);
    doubtFailures(report.cases, /^Expect test to fail$/, DOUBTS.unexpectedPass);
    doubtFailures(report.cases, /^No test found in suite /, DOUBTS.noTest);
    report.suites.forEach(doubtSuites);
    const throwing = new Set(
      [...run.output.matchAll(/^This error originated in "(.+)" test file/gm)].map(([, file]) => file),
    );
    doubtPasses(
      report.cases.filter(({ suites }) => throwing.has(suites[0])),
      STRAY_ERROR,
    );
    const retried = new Set(
      [...run.output.matchAll(/✓ (.+?)(?: \d+m?s)? \(retry x\d+\)/g)].map(([, name = ""]) => name.split(" > ").at(-1)),
    );

    const cases = report.cases.map((reported) => {
      const { name, attributes, suites, classname } = reported;
      return {
        reported,
        fullTitle: name,
        file: attributes.file ?? [...suites, classname].find((each) => SCRIPT_FILE.test(each)),
      };
    });
    const known = applyDetails(report, cases);
    const unknown = reportedOf(cases.filter((each) => !known.has(each)));
    doubtPasses(
      unknown.filter(({ name }) => retried.has(name.split(" > ").at(-1))),
      DOUBTS.retried,
    );
    const sources = await TestSources.read(cases, run);
    sources.doubtMarked((test) => (known.has(test) ? null : RETRY));
    // Other tools write reports of this shape.
    if (!/\bvitest\b/.test(run.script)) return;
    sources.doubtUnread();
    if (throwing.size === 0) doubtUnexplainedExit(report, run);
    if (retriesEverything(run)) doubtPasses(unknown, RETRY);
  },
};

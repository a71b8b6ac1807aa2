import { doubtFailures, doubtPasses, DOUBTS, mayBeRetried, type Runner } from "../runner";
import { reportedOf, TestSources, type ScriptCase } from "../scripts/sources";
import { plain } from "../scripts/title";
import type { SuiteRun } from "../suite-run";
import type { Report } from "../xml";

/** `frame "after each" hook: closes for "reads"` */
const HOOK = /^(.*?) ?"(?:before|after) (each|all)" hook(?:.*? for "(.*)"$)?/s;

function retriesEverything(run: SuiteRun): boolean {
  const flag = [...run.script.matchAll(/--retries[= ](\S+)/g)].at(-1);
  if (flag) return flag[1] !== "0";
  const named = [...run.script.matchAll(/--config[= ](\S+)/g)].map(([, path = ""]) => run.read(path) ?? "");
  const settings = [...run.textsOf(/(^|\/)(\.mocharc\.\w+|mocha\.opts|package\.json)$/), ...named];
  return settings.some((text) => /(--retries[= ]|\bretries["']?\s*:)(?!\s*["']?0\b)/.test(text));
}

/** xunit has the suites' titles in the class. mocha-junit-reporter has the full title in one of class and name. */
function casesOf({ suites }: Report): ScriptCase[] {
  const isXunit = suites.length === 1;
  return suites.flatMap(({ cases, attributes }) =>
    cases.map((reported) => {
      const { name, classname } = reported;
      const fullTitle = isXunit ? `${classname} ${name}` : name.length > classname.length ? name : classname;
      return { reported, fullTitle: plain(fullTitle), file: reported.attributes.file ?? attributes.file };
    }),
  );
}

/** A test is reported before its `afterEach` runs. A failed hook is a case of its own, and ends its suite. */
function doubtHooks(cases: readonly ScriptCase[], sources: TestSources): void {
  for (const hook of cases.filter(({ reported }) => reported.result === "failed")) {
    const [, suite, runsFor, test] = HOOK.exec(hook.fullTitle) ?? [];
    if (suite === undefined) continue;
    Object.assign(hook.reported, DOUBTS.hookFailed);
    const inside = cases.filter(({ fullTitle }) => suite === "" || fullTitle.startsWith(`${suite} `));
    const spoiled = inside.filter((each) => {
      if (runsFor === "all" || test === undefined || ` ${each.fullTitle}`.endsWith(` ${test}`)) return true;
      // The hook may have cut off a namesake.
      const namesakes = inside.filter(({ fullTitle }) => fullTitle === each.fullTitle);
      return (
        sources.declarationsOf({ ...each, file: undefined }).filter(({ fullTitle }) => fullTitle === each.fullTitle)
          .length > namesakes.length
      );
    });
    doubtPasses(reportedOf(spoiled), DOUBTS.hookFailed, hook.reported.message);
  }
}

export const mocha: Runner = {
  // Both of its reporters can be given another title.
  wrote: ({ title, suites }) =>
    title === "Mocha Tests" ||
    suites.some(({ path }) => path[0] === "Root Suite") ||
    (suites.length === 1 && / GMT$/.test(suites[0]?.attributes.timestamp ?? "")),
  async correct(report, run) {
    const cases = casesOf(report);
    const sources = await TestSources.read(cases, run, { always: report.xml.includes(" hook") });
    doubtHooks(cases, sources);
    doubtFailures(report.cases, /^(Error: )?Timeout of \d+ms exceeded/, DOUBTS.timedOut);
    sources.doubtMarked(() => mayBeRetried("take retries() off the test"));
    if (retriesEverything(run)) doubtPasses(report.cases, mayBeRetried("run Mocha with --retries 0"));
    if (/\b_?mocha\b/.test(run.script)) sources.doubtUnread();
    if (/--dry-run\b/.test(run.script)) doubtPasses(report.cases, DOUBTS.notRun);
  },
};

import { groupBy } from "@/server/platform/collections";
import { SCRIPT_FILE } from "../../junit/runner";
import { declarationsIn, RUNNER_WORD, type Declaration } from "../../junit/scripts/declarations";
import { ANY, fits, hasText, plain } from "../../junit/scripts/title";
import { fieldText } from "../../predicates/languages/nodes";
import { isTestFile } from "../../test-files";
import type { FileTest, TestLanguage } from "../language";
import { endAlike, segmentsOf } from "../names";

function titlesOf(declaration: Declaration | undefined): string[] {
  return declaration ? [...titlesOf(declaration.outer), declaration.title] : [];
}

function fullTitleOf({ scopes, name }: FileTest): string {
  return plain([...scopes, name].join(" "));
}

/** Mocha's and Jest's reporters may print a title twice, once alone and once after those of its suites. */
function titlesMeant(parts: string[]): string[] {
  const [one = "", other = ""] = parts;
  const repeated =
    parts.length !== 2 ? [] : one.endsWith(other) ? [one] : other.startsWith(one) || other.endsWith(one) ? [other] : [];
  return [parts.join(" "), ...repeated].map(plain);
}

export const javascript: TestLanguage = {
  sign: /\b[xf]?(describe|suite|context|it|test|specify)\b[\w.]*\s*[(`]/,
  preamble: ["comment"],
  testsIn(root, path) {
    const declared = declarationsIn(root, path);
    return root.findAll({ rule: { kind: "call_expression" } }).flatMap((node) => {
      const found = declared.get(node.id());
      if (!found || found.isSuite) return [];
      // `server.on("close", …)` inside a test, or outside a test file, is no wrapper of the project's own.
      const mayWrap = isTestFile(path) && found.outer?.isSuite !== false && hasText(found.title);
      if (!mayWrap && !RUNNER_WORD.test(fieldText(node, "function"))) return [];
      return [{ name: found.title, scopes: titlesOf(found.outer), node }];
    });
  },
  finder(tests) {
    const byTitle = groupBy(tests, fullTitleOf);
    const patterns = [...byTitle].filter(([title]) => title.includes(ANY) && hasText(title));
    return (fullName) => {
      const parts = fullName.split(" > ");
      const named = parts.length > 1 && SCRIPT_FILE.test(parts[0] ?? "") ? parts.shift() : undefined;
      const isInFile = ({ file }: FileTest): boolean => !named || endAlike(segmentsOf(file), segmentsOf(named));
      const titles = titlesMeant(parts);
      const exact = titles.flatMap((title) => byTitle.get(title) ?? []).filter(isInFile);
      if (exact.length > 0) return exact;
      const fitting = patterns.filter(([pattern]) => titles.some((title) => fits(pattern, title)));
      return fitting.flatMap(([, some]) => some).filter(isInFile);
    };
  },
};

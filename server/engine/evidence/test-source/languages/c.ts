import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { groupBy } from "@/server/platform/collections";
import { slashParents } from "../../junit/runner";
import { anyKind, startOf } from "../../predicates/languages/nodes";
import type { FileTest, TestLanguage, TestNode } from "../language";
import { placeAndName, segmentsOf } from "../names";

/** GoogleTest, Catch2, doctest, Boost.Test, Check and Criterion. */
const MACRO = String.raw`(TEST(_[FP])?|TYPED_TEST(_P)?|\w*TEST_CASE(_METHOD|_FIXTURE|_TEMPLATE)?|SCENARIO|START_TEST|Test)`;
/** Unity, CMocka and Acutest go by a function's name. */
const FUNCTION = String.raw`test\w*`;
const LONGEST_HEAD = 2000;

function namesIn(word: string, parameters: string): Pick<TestNode, "name" | "scopes"> {
  if (word.startsWith("test")) return { name: word, scopes: [] };
  const title = /"((?:[^"\\]|\\.)*)"/.exec(parameters)?.[1]?.replace(/\\(.)/g, "$1");
  if (title !== undefined && /TEST_CASE|SCENARIO/.test(word))
    return { name: word === "SCENARIO" ? `Scenario: ${title}` : title, scopes: [] };
  const [first = "", second] = parameters.split(",").map((each) => each.trim());
  return second && !word.includes("TEST_CASE") ? { name: second, scopes: [first] } : { name: first, scopes: [] };
}

/** The grammar takes a macro with a body for a function, a call or an error, so this goes by what follows the word. */
function testsIn(root: SgNode): TestNode[] {
  const [text, offset] = [root.text(), startOf(root)];
  const blocks = root.findAll({ rule: anyKind(["compound_statement", "initializer_list"]) });
  const bodies = new Map(blocks.map((block) => [startOf(block), block]));
  const words = root.findAll({
    rule: { ...anyKind(["identifier", "type_identifier"]), regex: `^(${MACRO}|${FUNCTION})$` },
  });
  return words.flatMap((word) => {
    const end = word.range().end.index;
    const head = /^\s*\(((?:"(?:[^"\\]|\\.)*"|[^"{;])*)\)\s*(?=\{)/.exec(
      text.slice(end - offset, end - offset + LONGEST_HEAD),
    );
    const last = head && bodies.get(end + head[0].length);
    if (!last) return [];
    const definition = last.parent();
    const node = word.text().startsWith("test") && definition?.is("function_definition") ? definition : word;
    const closing = word.text() === "START_TEST" ? definition?.next()?.find({ rule: { regex: "^END_TEST$" } }) : null;
    return [{ ...namesIn(word.text(), head[1] ?? ""), node, last: closing ?? last }];
  });
}

export const c: TestLanguage = {
  sign: new RegExp(String.raw`\b(${MACRO}|${FUNCTION})\s*\(`),
  preamble: ["comment"],
  testsIn,
  finder(tests) {
    const byName = groupBy(tests, ({ name }) => name);
    const isIn = (place: string, { file, name, scopes: [suite] }: FileTest): boolean => {
      if (suite) return segmentsOf(place).includes(suite);
      if (/\.(c|cc|cpp|cxx)$/.test(place)) return posix.basename(place) === posix.basename(file);
      // A function in a dotted place is another language's namesake.
      return !(/^test\w*$/.test(name) && place.includes("."));
    };
    return (fullName) => {
      // CTest prints GoogleTest's names as `Suite.Name`.
      const [place, name] = /^([\w/]+)\.([\w/]+)$/.exec(fullName)?.slice(1) ?? placeAndName(fullName);
      const found = [name ?? "", ...slashParents(name ?? "").reverse()].map((each) =>
        (byName.get(each) ?? []).filter((test) => isIn(place ?? "", test)),
      );
      return found.find((some) => some.length > 0) ?? [];
    };
  },
};

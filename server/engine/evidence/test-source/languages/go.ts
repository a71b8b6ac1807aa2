import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { groupBy } from "@/server/platform/collections";
import { slashParents } from "../../junit/runner";
import { fieldText, partsOf } from "../../predicates/languages/nodes";
import type { FileTest, TestLanguage, TestNode } from "../language";
import { packagesOf, placeAndName } from "../names";

const TEST_FUNCTION = /^(Test|Fuzz|Example|Benchmark)(?!\p{Ll})/u;
const RUN = {
  rule: { kind: "call_expression", has: { field: "function", regex: String.raw`^\w+\.Run$` } },
};

/** As `go test` prints it. Undefined where it is known only when the test runs. */
function subtestName(call: SgNode): string | undefined {
  const [title, body] = partsOf(call.field("arguments"));
  return (
    body &&
    /^(?:"([^"\\]*)"|`([^`]*)`)$/
      .exec(title?.text() ?? "")
      ?.slice(1)
      .join("")
      .replace(/\s/g, "_")
  );
}

function withSubtests(test: SgNode): TestNode[] {
  const name = fieldText(test, "name");
  const titles = new Map(test.findAll(RUN).map((call) => [call.id(), { call, title: subtestName(call) }]));
  const subtests = [...titles.values()].flatMap(({ call, title }) => {
    const outer = call.ancestors().flatMap((node) => titles.get(node.id()) ?? []);
    const scopes = outer.flatMap((each) => each.title ?? []).reverse();
    return title && scopes.length === outer.length ? [{ name: title, scopes: [name, ...scopes], node: call }] : [];
  });
  return [{ name, scopes: [], node: test }, ...subtests];
}

export const go: TestLanguage = {
  sign: /^func\s+(Test|Fuzz|Example|Benchmark)/m,
  preamble: ["comment"],
  testsIn: (root, path) =>
    partsOf(root)
      .filter((node) => path.endsWith("_test.go") && node.is("function_declaration"))
      .filter((node) => TEST_FUNCTION.test(fieldText(node, "name")) && fieldText(node, "name") !== "TestMain")
      .flatMap(withSubtests),
  finder(tests, files) {
    const byName = groupBy(tests, ({ name, scopes }) => [...scopes, name].join("/"));
    const moduleOf = packagesOf(files, "go.mod", /^\s*module\s+"?([^\s"]+)/m);
    const texts = new Map(files.map(({ path, text }) => [path, text]));
    const isIn = (place: string, { file }: FileTest): boolean => {
      const [folder, module] = [posix.dirname(file), moduleOf(file)];
      if (module) return posix.join(module.name, posix.relative(module.folder, folder)) === place;
      if (folder !== ".") return `/${place}`.endsWith(`/${folder}`);
      const declared = /^\s*package\s+(\w+?)(?:_test)?\b/m.exec(texts.get(file) ?? "")?.[1] ?? "";
      return posix
        .basename(place.replace(/\/v\d+$/, ""))
        .split(/[.-]/)
        .includes(declared);
    };
    return (fullName) => {
      const [place, name] = placeAndName(fullName);
      // The subtests of a table have no declaration of their own.
      const found = [name, ...slashParents(name).reverse()].map((each) =>
        (byName.get(each) ?? []).filter((test) => !place || isIn(place, test)),
      );
      return found.find((some) => some.length === 1) ?? [];
    };
  },
};

import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { groupBy } from "@/server/platform/collections";
import { fieldText, isKind } from "../../predicates/languages/nodes";
import type { FileTest, TestLanguage } from "../language";
import { namesAround, packagesOf, placeAndName } from "../names";

const PREAMBLE = ["attribute_item", "line_comment", "block_comment"];
const TEST_ATTRIBUTE = /#\[\s*(?:\w+::)*(?:\w*test|test_case|test_matrix|quickcheck)\b/;
/** The crate's folder, the kind of target, and the file within that. */
const TARGET = /^(?:(.*?)\/)??(src|tests|benches|examples)\/(.*)\.rs$/;

function isTest(node: SgNode): boolean {
  for (let above = node.prev(); above && isKind(above, ...PREAMBLE); above = above.prev())
    if (above.is("attribute_item") && TEST_ATTRIBUTE.test(above.text())) return true;
  return false;
}

export const rust: TestLanguage = {
  sign: TEST_ATTRIBUTE,
  preamble: PREAMBLE,
  testsIn: (root) =>
    root
      .findAll({ rule: { kind: "function_item" } })
      .filter(isTest)
      .map((node) => ({ name: fieldText(node, "name"), scopes: namesAround(node, ["mod_item"]), node })),
  finder(tests, files) {
    const crateOf = packagesOf(files, "Cargo.toml", /^\s*\[package\][^]*?^\s*name\s*=\s*["']([^"']+)/m);
    const targetOf = ({ file, scopes, name }: FileTest): { crate?: string; binary?: string; path: string } => {
      const known = crateOf(file);
      const [, folder, kind = "src", within = ""] =
        TARGET.exec(known ? posix.relative(known.folder, file) : file) ?? [];
      const modules = within.split("/");
      const binary =
        kind !== "src" ? modules.shift() : modules[0] === "bin" ? modules.splice(0, 2).join("/") : undefined;
      if (/^(mod|lib|main)$/.test(modules.at(-1) ?? "")) modules.pop();
      const crate = known?.name ?? (folder && posix.basename(folder));
      return { crate, binary, path: [...modules, ...scopes, name].join("::") };
    };
    const byPath = groupBy(tests, (test) => targetOf(test).path);
    const isIn = (place: string, test: FileTest): boolean => {
      const [{ crate, binary }, [namedCrate = "", namedBinary]] = [targetOf(test), place.split("::")];
      if (crate && crate.replaceAll("-", "_") !== namedCrate.replaceAll("-", "_")) return false;
      return binary ? namedBinary?.endsWith(binary) === true : !namedBinary || namedBinary.startsWith("bin/");
    };
    return (fullName) => {
      const [place, name] = placeAndName(fullName);
      // rstest and test-case make a module of the function, with a test for each set of parameters.
      const namesakes = byPath.get(name) ?? byPath.get(name.replace(/::\w+$/, "")) ?? [];
      return namesakes.filter((test) => !place || isIn(place, test));
    };
  },
};

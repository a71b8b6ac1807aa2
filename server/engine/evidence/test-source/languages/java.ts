import { posix } from "node:path";
import { groupBy } from "@/server/platform/collections";
import { fieldText } from "../../predicates/languages/nodes";
import type { TestLanguage } from "../language";
import { endAlike, namesAround, placeAndName, segmentsOf, withoutParameters } from "../names";

const TEST_ANNOTATION = /@(?:\w+\.)*(?:\w*Test|TestFactory|TestTemplate|Property|Theory)\b/;

export const java: TestLanguage = {
  sign: new RegExp(String.raw`${TEST_ANNOTATION.source}|\bTestCase\b`),
  preamble: ["line_comment", "block_comment"],
  testsIn: (root) =>
    root
      .findAll({ rule: { kind: "method_declaration" } })
      .filter((node) => {
        const modifiers = node.children().find((child) => child.is("modifiers"));
        // JUnit 3 goes by the name alone.
        const byName = /^test/.test(fieldText(node, "name")) && modifiers?.text() === "public";
        return byName || TEST_ANNOTATION.test(modifiers?.text() ?? "");
      })
      .map((node) => ({ name: fieldText(node, "name"), scopes: namesAround(node, ["class_declaration"]), node })),
  finder(tests) {
    const byName = groupBy(tests, ({ name }) => name);
    return (fullName) => {
      const [place, name] = placeAndName(fullName);
      return (byName.get(withoutParameters(name)) ?? []).filter(
        ({ file, scopes }) => !place || endAlike([...segmentsOf(posix.dirname(file)), ...scopes], segmentsOf(place)),
      );
    };
  },
};

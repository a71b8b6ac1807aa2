import { groupBy } from "@/server/platform/collections";
import { enclosing, fieldText } from "../../predicates/languages/nodes";
import type { TestLanguage } from "../language";
import { endAlike, namesAround, placeAndName, segmentsOf, withoutParameters } from "../names";

export const python: TestLanguage = {
  sign: /\bdef\s+test/,
  preamble: ["comment"],
  testsIn: (root) =>
    root
      .findAll({ rule: { kind: "function_definition", has: { field: "name", regex: "^test" } } })
      .filter((node) => !enclosing(node, ["function_definition"]))
      .map((node) => {
        const parent = node.parent();
        return {
          name: fieldText(node, "name"),
          scopes: namesAround(node, ["class_definition"]),
          node: parent?.is("decorated_definition") ? parent : node,
        };
      }),
  finder(tests) {
    const byName = groupBy(tests, ({ name }) => name);
    const segments = (path: string): string[] => segmentsOf(path.replace(/\.py(?=$|:)/, ""));
    return (fullName) => {
      const [place, name] = placeAndName(fullName);
      const namesakes = byName.get(withoutParameters(name)) ?? [];
      const pathOf = ({ file, scopes }: (typeof tests)[number]): string[] => [...segments(file), ...scopes];
      const exact = namesakes.filter((test) => pathOf(test).join() === segments(place).join());
      return exact.length > 0 ? exact : namesakes.filter((test) => !place || endAlike(pathOf(test), segments(place)));
    };
  },
};

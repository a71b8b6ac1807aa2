import { fieldText } from "../../../predicates/languages/nodes";
import { findKinds, type Table } from "../table";
import { constantsOf, guardFunction, javascript } from "./javascript";

export const typescript: Table = {
  ...javascript,
  leavesWhole: ({ path }) => /\.d\.([\w-]+\.)?[cm]?ts$/.test(path),
  guarder: (_source, guarding) => (definition, body) => {
    // Returning `never` from a function that returns nothing would turn its `void` into `undefined`.
    const isVoid = body.text().startsWith("{") && !/\b(return|throw|yield)\b/.test(body.text());
    return guardFunction(definition, body, guarding, (value) => (isVoid ? "" : `${value} as never`));
  },
  constants: ({ root }) => [
    ...constantsOf(root, "public_field_definition"),
    ...findKinds(root, "enum_assignment").map((member) => ({
      name: fieldText(member, "name"),
      value: member.field("value"),
    })),
  ],
};

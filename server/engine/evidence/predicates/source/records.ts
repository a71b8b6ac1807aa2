import type { SgNode } from "@ast-grep/napi";
import { contains, enclosing, isKind, startOf } from "../languages/nodes";
import { qualifierOf } from "../languages/syntax";
import { exactName } from "../names";
import { nodesNaming, refusalAt, type Occurrence } from "./occurrences";
import type { Scope } from "./scope";
import type { SourceFile } from "./source-file";
import type { Sources } from "./sources";

/** Whether the field is set in what makes the record, or is assigned further on in the same function. */
function isSet(file: SourceFile, made: SgNode, writes: Occurrence[]): boolean {
  const body = enclosing(made, file.language.functions);
  const isNamed = (holder: SgNode | undefined): boolean => {
    const root = /\w+/.exec(holder?.text() ?? "")?.[0];
    const statement = [made, ...made.ancestors()].find((each) => /(declaration|statement)$/.test(String(each.kind())));
    return root !== undefined && exactName(root).mention.test(statement?.text() ?? "");
  };
  return writes.some(
    ({ file: other, node }) =>
      other === file &&
      (contains(made, node) ||
        (body && contains(body, node) && startOf(node) > startOf(made) && isNamed(qualifierOf(node)))),
  );
}

/** Refuses where a record that has the field is made without naming it. */
export async function refuseUnnamedField(
  sources: Sources,
  scope: Scope,
  field: Occurrence,
  records: string[],
  writes: Occurrence[],
): Promise<void> {
  // A field with a value of its own keeps it when it is left out.
  const hasDefault = field.use.kind === "write";
  const owners = new Set(records);
  for (const owner of owners) {
    const name = exactName(owner);
    for await (const file of sources.mentioning(scope, name)) {
      const { names, typeNames = [], fillsByPosition, recordsHolding, madeBy, isTestCode } = file.language;
      for (const mention of nodesNaming(file.root, [...names, ...typeNames], name)) {
        await sources.pause();
        if (mention.text() !== owner || isTestCode?.(mention) || isKind(mention, "field_identifier")) continue;
        const at = { file, node: mention, spelling: field.spelling };
        if (fillsByPosition?.(mention)) throw refusalAt(at, `may be set by position in a \`${owner}\``);
        if (!hasDefault && madeBy?.(mention).some((made) => !isSet(file, made, writes)))
          throw refusalAt(at, `is left out, and so zero or taken from elsewhere, in a \`${owner}\``);
        for (const holder of recordsHolding?.(mention) ?? []) owners.add(holder);
      }
    }
  }
}

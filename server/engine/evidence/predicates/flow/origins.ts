import type { SgNode } from "@ast-grep/napi";
import { enclosing, isKind, isSame, kindOf, partsOf } from "../languages/nodes";
import * as syntax from "../languages/syntax";
import type { Occurrence } from "../source/occurrences";
import { classAround, functionAround, moduleNameOf, type Place, type Program } from "./program";

export const ANY_KEY = "*";
/** Ends the growth of a path in a recursive structure. */
const DEEPEST_PATH = 4;

/** An expression that has the value in it. */
export interface Flow extends Place {
  /** The keys that lead from the expression to the value. */
  path: readonly string[];
  /** The value has been fetched by its name, and not only carried along in an object. */
  taken?: boolean;
  /** Only something computed from the value is here. */
  derived?: boolean;
  /** The object is a class, one of its instances or a module. Handing that on does not read its every member. */
  instance?: boolean;
  /** Only the member's name says that this is the same one. */
  byName?: boolean;
  /** The object is a caller's, who gets the value with it. */
  escapes?: boolean;
}

const CONSTRUCTIONS = ["composite_literal", "struct_expression", "compound_literal_expression"];
const DECLARATIONS = /^(var_spec|let_declaration|variable_declarator|assignment)$|declaration$|parameter$/;

function named(references: Occurrence[], flow: Flow, more: Partial<Flow> = {}): Flow[] {
  return references.map(({ file, target }) => ({ ...flow, file, node: target, ...more }));
}

function selvesIn({ file, node }: Place): Place[] {
  return node.findAll({ rule: { regex: "^(self|this|cls)$" } }).map((self) => ({ file, node: self }));
}

/** The node that has this mention of a type as its type. */
function typeUser(mention: SgNode): SgNode | undefined {
  return mention
    .ancestors()
    .find((each) => !/(^|_)type(_descriptor|_annotation|_identifier)?$|_specifier$|^qualified_/.test(kindOf(each)));
}

/** Finds where a value that has been stored shows up again. */
export class Origins {
  constructor(private readonly program: Program) {}

  within(flow: Flow, key: string): Flow {
    const isLost = flow.derived || flow.path.length >= DEEPEST_PATH;
    return isLost ? { ...flow, path: [], derived: true } : { ...flow, path: [key, ...flow.path] };
  }

  /** `flow.node` is the name that is written, and `spelling` is its text without quotes. */
  async of(flow: Flow, spelling: string): Promise<Flow[]> {
    const { node, path } = flow;
    const taken = flow.taken || path.length === 0;
    const holding = { ...this.within(flow, spelling), taken: flow.taken };
    const byName = async (): Promise<Flow[]> =>
      named(await this.program.referencesTo(flow, spelling), flow, { taken, byName: true });

    const entry = node.ancestors().find((each) => !isKind(each, "literal_element", "field_designator"));
    const container = entry?.parent();
    if (container && isKind(entry, ...syntax.ENTRIES)) {
      const isOwn = ({ node: use }: Flow): boolean =>
        syntax.isExport(container.parent()) || syntax.isSelf(syntax.accessAt(use)?.object);
      if (isKind(entry, "pair")) return [{ ...holding, node: container }, ...(await byName()).filter(isOwn)];
      const made = [...(await byName()), ...(await this.ofRecords(flow, spelling, holding))];
      if (isKind(container.parent(), "function_definition")) return made;
      const call = isKind(entry, "keyword_argument") ? container.parent() : undefined;
      const isBuilt = !call || /^(dict$|[A-Z])/.test(syntax.calleeOf(call)?.text() ?? "");
      const whole = call ?? (isKind(container, "initializer_list") ? container : container.parent());
      const literal = whole && isKind(whole, ...CONSTRUCTIONS, "call") ? whole : container;
      return [isBuilt ? { ...holding, node: literal } : { ...flow, node: entry ?? node }, ...made];
    }

    const qualifier = syntax.qualifierOf(node);
    if (!this.program.isMember(flow)) {
      const uses = named(await this.program.referencesTo(flow), flow, { taken });
      return functionAround(flow) ? uses : [...uses, ...(await this.ofModule(holding))];
    }
    const holders =
      qualifier && !syntax.isSelf(qualifier) ? await this.ofHolder({ ...holding, node: qualifier }) : undefined;
    return [...(holders ?? []), ...(await byName()), ...(await this.ofRecords(flow, spelling, holding))];
  }

  /** `flow.node` is the target of an assignment, or a parameter. */
  async ofTarget(flow: Flow): Promise<Flow[]> {
    const { node, path } = flow;
    const access = syntax.accessAt(node);
    if (access && !access.name)
      return this.ofHolder(this.within({ ...flow, node: access.object }, access.key ?? ANY_KEY));
    const name = syntax.lastName(node);
    if (name && isKind(node, "pointer_expression")) return this.ofHolder({ ...flow, node: name });
    if (name) return this.of({ ...flow, node: name }, name.text());
    const parts = partsOf(node);
    const unpacks = parts.length > 1 || !isKind(node, "expression_list", "pair_pattern");
    const inner = { ...flow, path: unpacks && path[0] === ANY_KEY ? path.slice(1) : path };
    return (await Promise.all(parts.map((part) => this.ofTarget({ ...inner, node: part })))).flat();
  }

  /** `flow.node` is an object that has had a member assigned. */
  private async ofHolder(flow: Flow): Promise<Flow[]> {
    const name = syntax.lastName(flow.node);
    if (!name) return syntax.accessAt(flow.node) ? this.ofTarget(flow) : [{ ...flow, escapes: true }];
    const uses = await this.of({ ...flow, node: name }, name.text());
    const declaration = syntax.qualifierOf(name) ? undefined : this.program.declarationOf({ ...flow, node: name });
    if (!declaration) return uses;
    const list = enclosing(declaration.node, ["parameter_list"]);
    if (list && isSame(list.parent()?.field("receiver"), list)) return uses.map((use) => ({ ...use, instance: true }));
    const first = { ...flow, node: declaration.target };
    return declaration.use.kind === "parameter" ? [{ ...flow, escapes: true }, ...uses] : [first, ...uses];
  }

  /** A Python module's variables are its attributes. */
  private async ofModule(holding: Flow): Promise<Flow[]> {
    const { file } = holding;
    if (file.language.family !== "python" || holding.path.length !== 1) return [];
    const mentions = await this.program.occurrences(moduleNameOf(file), file);
    const handed = mentions.filter(
      (each) => isKind(each.target.parent(), "argument_list") && !this.program.declarationOf(each),
    );
    return named(handed, holding, { instance: true });
  }

  /** The classes and records that have the member, and each of their instances that the source shows. */
  private async ofRecords(member: Flow, spelling: string, holding: Flow): Promise<Flow[]> {
    const qualifier = syntax.qualifierOf(member.node);
    const isOwn = qualifier ? syntax.isSelf(qualifier) : !isKind(member.node.parent(), ...syntax.ENTRIES);
    const declarations = (await this.program.occurrences(spelling, member.file)).filter(
      ({ use }) => use.kind === "declare" && member.path.length === 0 && !member.taken,
    );
    const flows: Flow[] = [];
    for (const field of isOwn ? [member, ...declarations] : declarations) {
      const record = classAround(field);
      if (!record) continue;
      const alias = isKind(record.parent(), "type_definition") ? record.parent()?.field("declarator") : undefined;
      const places = selvesIn({ file: field.file, node: record });
      for (const name of [syntax.nameOf(record), syntax.lastName(alias)]) {
        for (const mention of name ? await this.program.occurrences(name.text(), field.file) : [])
          if (!isSame(mention.node, name)) places.push(...(await this.instancesAt(mention)));
      }
      for (const { file, node } of places) flows.push({ ...holding, file, node, instance: true });
    }
    return flows;
  }

  private async instancesAt(mention: Occurrence): Promise<Place[]> {
    const { file, node, target } = mention;
    const user = typeUser(node);
    if (user && isKind(user, "impl_item")) return selvesIn({ file, node: user });
    if (user && isKind(user, ...CONSTRUCTIONS)) return [{ file, node: user }];
    if (!user || !DECLARATIONS.test(kindOf(user)) || isSame(user.field("right") ?? user.field("value"), target))
      return [{ file, node: target }];
    const names = ["declarator", "name", "pattern", "left"].flatMap((field) => user.fieldChildren(field));
    const declared = (names.length > 0 ? names : partsOf(user).slice(0, 1)).flatMap(
      (each) => syntax.lastName(each) ?? [],
    );
    const uses = await Promise.all(declared.map((name) => this.program.referencesTo({ file, node: name })));
    return uses.flat().map((use) => ({ file: use.file, node: use.target }));
  }
}

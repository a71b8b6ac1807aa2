import { posix } from "node:path";
import { cached } from "../../cached";
import type { Write } from "../languages/language";
import { contains, fieldText, isKind, startOf } from "../languages/nodes";
import { exactName } from "../names";
import { guardsOf } from "./guards";
import type { Occurrence } from "./occurrences";
import { refuseHiddenSource, type Scope } from "./scope";
import type { Sources } from "./sources";
import { functionOf, surveyWrites, type Survey } from "./writes";

const BLOCKS = [
  "block",
  "statement_block",
  "compound_statement",
  "class_body",
  "declaration_list",
  "field_declaration_list",
  "enum_body",
  "enum_variant_list",
  "switch_body",
];

/** Whether `qualifier` names a class, an enum, a namespace, the file or the package that holds a write. */
export function isHeldBy({ node, file }: Pick<Occurrence, "node" | "file">, qualifier: string): boolean {
  const holder = qualifier.split(/\.|::/).at(-1);
  const named = node.ancestors().map((ancestor) => fieldText(ancestor, "name"));
  return [...named, posix.parse(file.path).name, posix.basename(posix.dirname(file.path))].some(
    (name) => name && name === holder,
  );
}

function isVisible(definition: Occurrence<Write>, user: Occurrence, { occurrences }: Survey): boolean {
  const { language, path } = user.file;
  const block = definition.use.textual
    ? undefined
    : definition.node.ancestors().find((ancestor) => isKind(ancestor, ...BLOCKS));
  if (definition.file === user.file) {
    const inOrder = language.hoistsConstants || startOf(definition.node) < startOf(user.node);
    return inOrder && (!block || contains(block, user.node));
  }
  if (functionOf(definition)) return false;
  if (occurrences.some(({ file, use }) => file === user.file && use.kind === "import")) return true;
  if (language.sharesConstants === "folder") return posix.dirname(definition.file.path) === posix.dirname(path);
  return (
    language.sharesConstants === "headers" &&
    !block &&
    user.file.text.includes("include") &&
    /\.h\w*$/.test(definition.file.path)
  );
}

/** Finds the one definition of a constant, wherever in the project it is. */
export class Constants {
  private readonly surveys = new Map<string, Promise<Survey>>();

  constructor(
    private readonly sources: Sources,
    private readonly scope: Scope,
  ) {}

  async definitionOf(name: string, qualifier: string | undefined, user: Occurrence): Promise<Occurrence<Write> | null> {
    const survey = await cached(this.surveys, name, () => this.survey(name));
    const [definition, ...others] = survey.writes;
    if (!definition || others.length > 0 || definition.file.language.family !== user.file.language.family) return null;
    if (!["constant", "symbol"].includes(definition.use.form) || guardsOf(definition).length > 0) return null;
    if (qualifier === undefined) return isVisible(definition, user, survey) ? definition : null;
    return isHeldBy(definition, qualifier) && !functionOf(definition) ? definition : null;
  }

  /** The definitions that have been asked for. */
  async used(): Promise<Occurrence<Write>[]> {
    return (await Promise.all(this.surveys.values())).flatMap(({ writes }) => writes);
  }

  private async survey(name: string): Promise<Survey> {
    await refuseHiddenSource(this.sources.tree, this.scope);
    return surveyWrites(this.sources, this.scope, exactName(name));
  }
}

import { InputError } from "@/server/platform/errors";
import { listSome, plural } from "@/server/platform/words";
import { unzip } from "@/server/standards/formats/archive";
import type { Block, ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { flowOf } from "@/server/standards/formats/html/flow";
import { flatten } from "@/server/standards/formats/markup/flatten";
import { parseXml } from "@/server/standards/formats/markup/parse-xml";
import { type Element, childAt, childrenOf, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { splitHeading } from "@/server/standards/section-numbers";
import { addTo, squeeze } from "@/server/standards/text";
import { type Values, asidesOf } from "./standing";

/** The names of the ReqIF implementation guide first, then those that tools use without it. */
const TEXT = ["ReqIF.Text", "Object Text", "Text", "Statement", "Requirement", "ReqIF.Description", "Description"];
const ID = ["ReqIF.ForeignID", "ID", "UID", "PUID", "IE PUID", "Identifier", "Object Identifier"];
const HEADING = ["ReqIF.ChapterName", "Object Heading", "Heading"];
const NAME = ["ReqIF.Name", "Title", "Name"];
const BOOKKEEPING = /^ReqIF\.(?:Foreign|Prefix)|^(?:created|(?:last )?modified) (?:by|on|thru)$/i;
const HEADING_TYPE = /^(?:heading|chapter|section|folder)$/i;
const INFORMATIVE_TYPE = /^(?:information|info|text|note|comment)$/i;

interface Item {
  type: string;
  id: string;
  heading: string;
  text: string;
  others: [string, string][];
  /** Why it requires nothing. */
  aside: string | null;
}

export async function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Promise<Reading> {
  const files = /\.reqifz$/i.test(fileName)
    ? [...(await unzip(bytes, fileName, /^(?!__MACOSX).*\.reqif$/i))]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([, content]) => content)
    : [bytes];
  if (files.length === 0) throw new InputError(`${fileName} holds no .reqif file.`);
  const readings = files.map((content) => readTree(parseXml(content, fileName), fileName, options));
  return {
    title: readings[0]?.title,
    blocks: readings.flatMap(({ blocks }) => blocks),
    warnings: readings.flatMap(({ warnings }) => warnings ?? []),
  };
}

export function readTree(root: Element, fileName: string, options: ReaderOptions): Reading {
  if (root.name !== "REQ-IF") throw new InputError(`${fileName} is not ReqIF: its root element is <${root.name}>.`);
  const content = childAt(root, "CORE-CONTENT", "REQ-IF-CONTENT");
  const items = itemsOf(content, fileName, options);
  const blocks: Block[] = [];
  const placed = new Set<Item>();
  const informative: string[] = [];

  const place = (item: Item): void => {
    if (placed.has(item) || !item.text) return;
    placed.add(item);
    const isProse = HEADING_TYPE.test(item.type) || INFORMATIVE_TYPE.test(item.type);
    if (isProse && !options.edition.since(3, item.aside !== null, false)) {
      informative.push(item.id || `"${item.text.slice(0, 30)}"`);
      return void blocks.push({ kind: "paragraph", text: item.text, depth: 0 });
    }
    const row = [item.id, item.text, ...item.others.map(([name, value]) => `${name}: ${value}`)];
    const last = blocks.at(-1);
    if (last?.kind === "table") {
      last.rows.push(row);
      last.rowAsides?.push(item.aside);
    } else blocks.push({ kind: "table", header: [], rows: [row], rowAsides: [item.aside], isList: true, depth: 0 });
  };
  // Tools number headings by their position, and export only the title.
  const walk = (parent: Element, level: number, counter: { prefix: string; count: number }): void => {
    const children = childrenOf(childAt(parent, "CHILDREN"), "SPEC-HIERARCHY").map((node) => {
      const reference = rawText(childAt(node, "OBJECT")).trim();
      const item = items.get(reference);
      if (!item) throw new InputError(`${fileName} is incomplete: it lists the object ${reference}, but lacks it.`);
      return { node, item };
    });
    const isSection = ({ item }: { item: Item }): boolean => item.heading !== "";
    // A requirement after a subsection is the parent's, so it goes before the subsections.
    for (const { node, item } of children.filter((child) => !isSection(child))) {
      place(item);
      walk(node, level, counter);
    }
    for (const { node, item } of children.filter(isSection)) {
      counter.count += 1;
      const own = splitHeading(item.heading).number;
      const number = own ?? `${counter.prefix}${counter.count}`;
      blocks.push({ kind: "heading", text: own ? item.heading : `${number} ${item.heading}`, level, depth: 0 });
      place(item);
      walk(node, level + 1, { prefix: `${number}.`, count: 0 });
    }
  };

  const specifications = childrenOf(childAt(content, "SPECIFICATIONS"), "SPECIFICATION");
  const titleOf = (node: Element | undefined): string => squeeze(node?.attributes["LONG-NAME"] ?? "");
  const counter = { prefix: "", count: 0 };
  for (const specification of specifications) {
    blocks.push({ kind: "heading", text: titleOf(specification) || "Requirements", level: 1, depth: 0 });
    walk(specification, 2, counter);
  }
  const unplaced = [...items.values()].filter((item) => item.text && !placed.has(item));
  if (unplaced.length > 0) blocks.push({ kind: "heading", text: "Outside any specification", level: 1, depth: 0 });
  unplaced.forEach(place);

  const textless = [...items].filter(([, item]) => !item.text && !item.heading).map(([key, item]) => item.id || key);
  const note = (names: string[], what: string): string[] =>
    names.length > 0 ? [`${fileName} has ${plural(names.length, "object")} ${what}: ${listSome(names, 12)}.`] : [];
  return {
    title: (specifications.length === 1 && titleOf(specifications[0])) || squeeze(rawText(findAll(root, "TITLE")[0])),
    blocks,
    warnings: [
      ...note(textless, "with no text"),
      ...note(informative, "typed as heading or plain text, whose text counts only where it has a keyword"),
    ],
  };
}

function itemsOf(content: Element | undefined, fileName: string, options: ReaderOptions): Map<string, Item> {
  const names = new Map<string, string>();
  const index = (node: Element | undefined): void => {
    const { IDENTIFIER: key, "LONG-NAME": name } = node?.attributes ?? {};
    if (key) names.set(key, name ?? key);
    childrenOf(node).forEach(index);
  };
  index(childAt(content, "DATATYPES"));
  index(childAt(content, "SPEC-TYPES"));
  const nameOf = (reference: Element | undefined): string => names.get(rawText(reference).trim()) ?? "";
  const valueOf = (value: Element): string =>
    squeeze(value.attributes["THE-VALUE"] ?? "") ||
    childrenOf(childAt(value, "VALUES")).map(nameOf).join(", ") ||
    flatten(flowOf(childAt(value, "THE-VALUE")?.children ?? [], { fileName, edition: options.edition }));

  const { text: textName, id: idName } = options.columns ?? {};
  const seen = new Set<string>();
  const items = new Map<string, Item>();
  const described = new Map<Item, Values>();
  for (const object of childrenOf(childAt(content, "SPEC-OBJECTS"), "SPEC-OBJECT")) {
    const values = childrenOf(childAt(object, "VALUES"))
      .filter(({ name }) => name !== "ATTRIBUTE-VALUE-DATE")
      .map((value): [string, string] => [nameOf(childAt(value, "DEFINITION")), valueOf(value)])
      .filter(([, value]) => value);
    for (const [name] of values) seen.add(name);
    const take = (wanted: string[]): string => {
      const at = wanted.map((each) => values.findIndex(([name]) => isSame(name, each))).find((found) => found >= 0);
      return at === undefined ? "" : (values.splice(at, 1)[0]?.[1] ?? "");
    };
    const type = nameOf(childAt(object, "TYPE"));
    const [id, text, chapter] = [take(idName ? [idName] : ID), take(textName ? [textName] : TEXT), take(HEADING)];
    const isHeading = HEADING_TYPE.test(type) || (chapter !== "" && !text);
    if (chapter && !isHeading) values.unshift(["Title", chapter]);
    const heading = isHeading ? chapter || take(NAME) : "";
    const others = values
      .filter(([name]) => !BOOKKEEPING.test(name))
      .map(([name, value]): [string, string] => [name.replace(/^ReqIF\./, ""), value]);
    const item = { type, id, heading, text, others, aside: null };
    items.set(object.attributes.IDENTIFIER ?? "", item);
    described.set(item, isHeading ? values : [...values, ["Object type", type]]);
  }
  const asides = asidesOf([...described.values()]);
  [...described.keys()].forEach((item, at) => (item.aside = asides[at] ?? null));
  const present = `Its attributes are ${listSome(
    [...seen].map((name) => `"${name}"`),
    20,
  )}.`;
  for (const name of [textName, idName])
    if (name && ![...seen].some((each) => isSame(each, name)))
      throw new InputError(`${fileName} has no attribute "${name}". ${present}`);
  if (items.size > 0 && ![...items.values()].some(({ text }) => text))
    throw new InputError(
      `${fileName} has no clear text attribute. ${present} Name it as the text column (--text-column).`,
    );

  const links = new Map<Item, string[]>();
  for (const relation of childrenOf(childAt(content, "SPEC-RELATIONS"))) {
    const [source, target] = ["SOURCE", "TARGET"].map((end) => items.get(rawText(childAt(relation, end)).trim()));
    if (source && target?.id && target.text)
      addTo(links, source, /^\d+$/.test(target.id) ? `Requirement ${target.id}` : target.id);
  }
  for (const [source, targets] of links) source.others.push(["See", targets.join(", ")]);
  return items;
}

function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

import { existsSync } from "node:fs";
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  parseTree,
  stripComments,
  type JSONPath,
  type Node,
} from "jsonc-parser";
import { decodeText } from "@/server/platform/decode";
import { sha256 } from "@/server/platform/digest";
import { MEGABYTE, readUserFile } from "@/server/platform/read-file";
import { confinedFile } from "@/server/platform/roots";
import { CONFIG_FILE, type ProjectConfig } from "./config";
import { parseConfig } from "./parse-config";

const MAX_CONFIG_BYTES = 16 * MEGABYTE;

export interface ConfigFile {
  /** Empty where the project has no `onus.json`. */
  source: string;
  hasBom: boolean;
  /** Of the text, so that an edit can be made conditional on what its author saw. */
  version: string;
  config: ProjectConfig;
}

export async function readConfigFile(projectRoot: string): Promise<ConfigFile> {
  const path = confinedFile(projectRoot, CONFIG_FILE);
  const bytes = existsSync(path) ? await readUserFile(path, "The file", MAX_CONFIG_BYTES) : Buffer.alloc(0);
  return configFileOf(bytes);
}

export function versionOf(source: string): string {
  return sha256(source);
}

export function configFileOf(bytes: Uint8Array): ConfigFile {
  const source = decodeText(bytes, CONFIG_FILE);
  return { source, hasBom: bytes[0] === 0xef, version: versionOf(source), config: parseConfig(source) };
}

export interface ConfigEdit {
  /** An index of -1 appends to a list. */
  path: JSONPath;
  /** Undefined removes. */
  value: unknown;
  /** Writes an item of a list on one line, and leaves its neighbours as they are. */
  oneLine?: boolean;
}

export function nodeAt(source: string, path: JSONPath): Node | undefined {
  const root = parseTree(source, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

export function valueAt(source: string, path: JSONPath): unknown {
  const node = nodeAt(source, path);
  return node ? getNodeValue(node) : undefined;
}

/** What lies between two items of a list, less the comma. A comment may hold commas of its own. */
export function withoutComma(between: string): string {
  const scanner = createScanner(between, true);
  scanner.scan();
  return between.slice(0, scanner.getTokenOffset()) + between.slice(scanner.getPosition());
}

/** jsonc-parser leaves a stray character when it removes the last item of a list that ends on the same line. */
function withoutLastItem(source: string, previous: Node, last: Node): string {
  const start = previous.offset + previous.length;
  const comments = withoutComma(source.slice(start, last.offset));
  return source.slice(0, start) + (comments.trim() ? comments : "") + source.slice(last.offset + last.length);
}

/** How the file indents and ends its lines. */
export function styleOf(source: string): { indent: string; eol: string } {
  return { indent: /^[ \t]+(?=")/m.exec(source)?.[0] ?? "  ", eol: source.includes("\r\n") ? "\r\n" : "\n" };
}

export function onOneLine(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}

/** jsonc-parser would lay out afresh the last line of the property before. */
function withList(source: string, path: JSONPath, indent: string, eol: string): string {
  const holder = nodeAt(source, path.slice(0, -1));
  if (!holder?.children?.length) return editSource(source, { path, value: [] });
  return withItem(
    source,
    holder,
    `${JSON.stringify(path.at(-1))}: []`,
    (depth) => eol + indent.repeat(path.length + depth),
  );
}

/** Appends to a list or an object, on a line of its own. */
function withItem(source: string, holder: Node, item: string, lineBreak: (depth: number) => string): string {
  const last = holder.children?.at(-1);
  const end = holder.offset + holder.length - 1;
  const tail = source.slice(last ? last.offset + last.length : holder.offset + 1, end);
  // After any comment on the last item, which the comma must come before.
  const comma = last && !stripComments(tail).includes(",") ? "," : "";
  const content = `${comma}${tail.trimEnd()}${lineBreak(0)}${item}${lineBreak(-1)}`;
  return applyEdits(source, [{ offset: end - tail.length, length: tail.length, content }]);
}

function withLine(source: string, { path, value }: ConfigEdit, indent: string, eol: string): string {
  const line = onOneLine(value);
  const list = nodeAt(source, path.slice(0, -1));
  if (!list) return withLine(withList(source, path.slice(0, -1), indent, eol), { path, value }, indent, eol);
  const replaced = list.children?.[Number(path.at(-1))];
  if (replaced) return applyEdits(source, [{ offset: replaced.offset, length: replaced.length, content: line }]);
  return withItem(source, list, line, (depth) => eol + indent.repeat(path.length + depth));
}

/** Changes one value, and keeps the file's comments, indentation and line endings. */
export function editSource(source: string, { path, value, oneLine }: ConfigEdit): string {
  const text = valueAt(source, []) === undefined ? `${source}{}\n` : source;
  const removed = value === undefined ? nodeAt(text, path) : undefined;
  const [previous, last] = removed?.parent?.type === "array" ? (removed.parent.children?.slice(-2) ?? []) : [];
  if (previous && last && last === removed) return withoutLastItem(text, previous, last);
  const { indent, eol } = styleOf(text);
  if (oneLine && value !== undefined) return withLine(text, { path, value }, indent, eol);
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length, eol };
  // Formatting would spread the neighbour of a removed item over several lines.
  return applyEdits(text, modify(text, path, value, previous ? {} : { formattingOptions }));
}

/** Appends items to a list, one on each line. One pass serves any number. */
export function appendItems(source: string, path: JSONPath, [first, ...others]: readonly unknown[]): string {
  if (first === undefined) return source;
  const text = editSource(source, { path: [...path, -1], value: first, oneLine: true });
  const [list, { indent, eol }] = [nodeAt(text, path), styleOf(text)];
  if (!list || others.length === 0) return text;
  const lineBreak = (depth: number): string => eol + indent.repeat(path.length + 1 + depth);
  return withItem(text, list, others.map(onOneLine).join(`,${lineBreak(0)}`), lineBreak);
}

export interface KeysSet {
  source: string;
  changes: (ConfigEdit & { before: unknown })[];
}

/** Sets keys of objects that exist and are not empty. One pass serves any number, where `editSource` parses for each. */
export function setKeys(source: string, edits: readonly ConfigEdit[]): KeysSet {
  const root = nodeAt(source, []);
  const changes: KeysSet["changes"] = [];
  const splices = edits.flatMap((edit) => {
    const { path, value } = edit;
    const node = root && findNodeAtLocation(root, path);
    const holder = root && findNodeAtLocation(root, path.slice(0, -1));
    const first = holder?.children?.[0];
    const before: unknown = node && getNodeValue(node);
    const content = JSON.stringify(value);
    if (!holder || !first || JSON.stringify(before) === content) return [];
    changes.push({ ...edit, before });
    if (node) return [{ offset: node.offset, length: node.length, content }];
    const gap = /\r?\n[ \t]*$/.exec(source.slice(holder.offset, first.offset))?.[0] ?? " ";
    return [{ offset: first.offset, length: 0, content: `"${path.at(-1)}": ${content},${gap}` }];
  });
  return { source: applyEdits(source, splices), changes };
}

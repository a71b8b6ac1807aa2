import { existsSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, findNodeAtLocation, getNodeValue, modify, parseTree, type JSONPath } from "jsonc-parser";
import { decodeText } from "@/server/base/decode";
import { sha256 } from "@/server/base/digest";
import { MEGABYTE, readUserFile } from "@/server/base/read-file";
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
  const path = join(projectRoot, CONFIG_FILE);
  const bytes = existsSync(path) ? await readUserFile(path, "The file", MAX_CONFIG_BYTES) : Buffer.alloc(0);
  const source = decodeText(bytes, CONFIG_FILE);
  return { source, hasBom: bytes[0] === 0xef, version: sha256(source), config: parseConfig(source) };
}

export interface ConfigEdit {
  /** An index of -1 appends to a list. */
  path: JSONPath;
  /** Undefined removes. */
  value: unknown;
}

export function valueAt(source: string, path: JSONPath): unknown {
  const root = parseTree(source, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path);
  return node ? getNodeValue(node) : undefined;
}

/** Changes one value, and keeps the file's comments, indentation and line endings. */
export function editSource(source: string, { path, value }: ConfigEdit): string {
  const text = valueAt(source, []) === undefined ? `${source}{}\n` : source;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = {
    insertSpaces: !indent.startsWith("\t"),
    tabSize: indent.length,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

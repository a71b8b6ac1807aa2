import { closest } from "fastest-levenshtein";
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { CONFIG_FILE, configSchema, suiteCheckSchema, type ProjectConfig } from "./config";
import { expandedConfigSchema, isShortCheck } from "./suite-checks";

type Path = (string | number)[];

const MAX_PROBLEMS_SHOWN = 5;

function lineAt(source: string, offset: number): string {
  return `line ${source.slice(0, offset).split("\n").length}`;
}

/** The keys that the schema allows at `path`. */
function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  const shape: z.core.$ZodShape = schema.shape;
  const inner = path.length > 0 ? shape[String(path[0])] : undefined;
  return inner ? keysAt(inner, path.slice(1)) : Object.keys(shape);
}

function describeIssue(issue: z.core.$ZodIssue, source: string, root: Node): string[] {
  const path = issue.path.filter((part) => typeof part !== "symbol");
  const place = (at: Path): string => {
    const node = findNodeAtLocation(root, at) ?? findNodeAtLocation(root, at.slice(0, -1)) ?? root;
    return lineAt(source, node.offset);
  };
  if (issue.code === "unrecognized_keys") {
    const isShort = isShortCheck(getNodeValue(findNodeAtLocation(root, path) ?? root));
    const known = isShort ? keysAt(suiteCheckSchema, []) : keysAt(configSchema, path);
    return issue.keys.map(
      (key) => `${place([...path, key])}: unknown key "${key}". Did you mean "${closest(key.toLowerCase(), known)}"?`,
    );
  }
  const missing = path.length > 0 && !findNodeAtLocation(root, path);
  const complaint = missing ? "is missing" : issue.message.replace(/^(Invalid \w+|Too \w+): /, "is wrong: ");
  return [`${place(path)}: ${z.core.toDotPath(path) || "the file"} ${complaint}.`];
}

/** JSON keeps the last of two equal keys, which would drop the checks under the first without a word. */
function repeatedKeys({ type, children = [] }: Node, source: string, found: string[] = []): string[] {
  const seen = type === "object" ? new Set<unknown>() : null;
  for (const child of children) {
    const key: unknown = child.children?.[0]?.value;
    if (seen?.has(key)) found.push(`${lineAt(source, child.offset)}: the key "${String(key)}" occurs twice.`);
    seen?.add(key);
    repeatedKeys(child, source, found);
  }
  return found;
}

function repeatedIds(config: ProjectConfig, source: string, root: Node): string[] {
  return (["standards", "normative_checks"] as const).flatMap((key) => {
    const seen = new Set<string>();
    return config[key].flatMap(({ id }, index) => {
      if (seen.size < seen.add(id).size) return [];
      const offset = findNodeAtLocation(root, [key, index])?.offset ?? 0;
      return [`${lineAt(source, offset)}: ${key} has two entries with the id "${id}".`];
    });
  });
}

function refuse(problems: string[]): never {
  const rest = problems.length - MAX_PROBLEMS_SHOWN;
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN).join(" Also ");
  throw new InputError(`${CONFIG_FILE}, ${shown}${rest > 0 ? ` There are ${rest} more problems.` : ""}`);
}

function readTree(source: string): Node | undefined {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    refuse(["line 1: the values are nested too deeply."]);
  }
  const [error] = errors;
  if (!error) return root;
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const near = source.slice(error.offset, error.offset + Math.min(error.length, 30)).trim();
  refuse([`${lineAt(source, error.offset)}: not valid JSON (${cause}${near && ` at ${near}`}).`]);
}

export function parseConfig(source: string): ProjectConfig {
  const root = readTree(source);
  if (!root) return configSchema.parse({});
  const parsed = expandedConfigSchema.safeParse(getNodeValue(root));
  if (!parsed.success) refuse(parsed.error.issues.flatMap((issue) => describeIssue(issue, source, root)));
  const repeats = [...repeatedKeys(root, source), ...repeatedIds(parsed.data, source, root)];
  return repeats.length > 0 ? refuse(repeats) : parsed.data;
}

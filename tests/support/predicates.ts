import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { evaluatePredicates, type PredicateQuery } from "@/server/engine/evidence/predicates/evaluate";
import { predicateFindingSchema, type PredicateFinding } from "@/server/engine/evidence/predicates/finding";
import type { Provision } from "@/server/standards/document";

export function provisionStating(text: string): Provision {
  const identity = {
    label: "Rule 1-1",
    printedLabel: true,
    instanceId: "Rule 1-1@0",
    section: "1",
    kind: "Rule",
    ordinal: 1,
  };
  const unread = { page: null, groups: [], references: [], condition: null, count: null, values: [], identifiers: [] };
  return { ...identity, ...unread, modality: "SHALL", negated: false, text };
}

interface Setting {
  binding?: PredicateQuery["binding"];
  /** Maps a path to its target. */
  links?: Record<string, string>;
  /** The whole tree before the change. */
  before?: Record<string, string>;
}

/** Judges a statement against a tree that exists only for the call. */
export async function findingFor(
  statement: string,
  files: Record<string, string | Uint8Array>,
  { binding, links = {}, before }: Setting = {},
): Promise<PredicateFinding> {
  const root = await mkdtemp(join(tmpdir(), "onus-predicates-"));
  try {
    for (const path of [...Object.keys(files), ...Object.keys(links)])
      await mkdir(dirname(join(root, path)), { recursive: true });
    for (const [path, content] of Object.entries(files)) await writeFile(join(root, path), content);
    for (const [path, target] of Object.entries(links)) await symlink(target, join(root, path));
    const change = before && {
      added: Object.keys(files).filter((path) => !(path in before)),
      altered: Object.keys(before).filter((path) => before[path] !== files[path]),
      readEarlier: async (paths: readonly string[]) => paths.map((path) => Buffer.from(before[path] ?? "")),
    };
    const tree = { root, files: Object.keys(files), links: Object.keys(links), change };
    const [finding] = await evaluatePredicates(tree, [{ provision: provisionStating(statement), binding }]);
    return predicateFindingSchema.parse(finding);
  } finally {
    await rm(root, { recursive: true });
  }
}

/** "SATISFIED 3", or "DECLINED" and the reason. */
export async function summaryFor(...input: Parameters<typeof findingFor>): Promise<string> {
  const finding = await findingFor(...input);
  return `${finding.outcome} ${finding.outcome === "DECLINED" ? finding.reason : finding.found}`;
}

export const VERSION = "The version field shall be 3.";
export const COUNT = "The count field shall contain exactly four entries.";
export const MODE = "The mode field shall be 2 when flag X is set.";

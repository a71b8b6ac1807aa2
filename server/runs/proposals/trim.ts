import { join } from "node:path";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { decodeText } from "@/server/platform/decode";
import { InputError } from "@/server/platform/errors";
import type { FileChange, FileVersion } from "@/server/platform/git/file-change";
import { succeeds } from "@/server/platform/git/git";
import { factsAt } from "@/server/platform/paths";
import { listSome } from "@/server/platform/words";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { parseConfig } from "@/server/projects/config/parse-config";
import { Subfolder } from "@/server/workspace/subfolder";
import { withScratchStore, type TreeStore } from "@/server/workspace/tree-store";
import type { RunDetail } from "../read-runs";
import { withSettingsEdits } from "./settings-edits";
import type { ListedItem, Listing, ProposedFile } from "./stored";
import { TestEdits } from "./test-edits";

/** A change without its rejected items. */
export interface Trimmed {
  /** From the checkout as it is. It may be empty. */
  patch: Buffer;
  /** The proposal's files that keep an edit, as they then are. */
  files: Pick<FileChange, "path" | "after">[];
}

const contentOf = async (digest: string | null | undefined): Promise<Buffer> =>
  digest ? loadArtifact(digest) : Buffer.alloc(0);

/** What is left of a file's edit. */
export type Remainder = "all" | "none" | "some";

export function remainderOf(
  { listed }: Listing,
  rejected: ReadonlySet<string>,
  path: string,
  settingsPath: string,
): Remainder {
  const sharers = listed.filter(
    ({ item, settings, tests }) =>
      (item.kind === "file" && item.id === path) ||
      (path === settingsPath && settings.length > 0) ||
      tests.some((test) => test.path === path),
  );
  const gone = sharers.filter(({ item }) => rejected.has(item.id)).length;
  return gone === 0 ? "all" : gone === sharers.length ? "none" : "some";
}

function movedError(paths: readonly string[]): InputError {
  return new InputError(
    `Nothing was accepted: ${listSome(paths)} changed in the checkout after the run began. Undo that, or run it again.`,
    "CONFLICT",
  );
}

function settingsWith(base: Buffer, kept: readonly ListedItem[]): string {
  const edited = withSettingsEdits(
    decodeText(base, CONFIG_FILE),
    kept.flatMap(({ settings }) => settings),
  );
  if (edited === null) throw movedError([CONFIG_FILE]);
  try {
    parseConfig(edited);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`These items cannot be accepted without the others: ${error.message}`, "CONFLICT");
  }
  return `${base[0] === 0xef ? "\uFEFF" : ""}${edited}`;
}

async function testsWith(
  { path, digests }: ProposedFile,
  all: readonly ListedItem[],
  kept: readonly ListedItem[],
): Promise<string> {
  const keysIn = (some: readonly ListedItem[]): string[] =>
    some.flatMap(({ tests }) => tests.flatMap((test) => (test.path === path ? test.key : [])));
  const wanted = new Set(keysIn(kept));
  const edits = await TestEdits.of(
    path,
    String(await contentOf(digests?.before)),
    String(await contentOf(digests?.after)),
  );
  return edits.undoing(new Set(keysIn(all).filter((key) => !wanted.has(key))));
}

async function applyExcept(store: TreeStore, diffDigest: string, paths: readonly string[]): Promise<void> {
  const excluded = paths.map((path) => `--exclude=${path.replace(/[\\*?[]/g, "\\$&")}`);
  if (!(await succeeds(store.run(["apply", "--cached", ...excluded, "-"], await loadArtifact(diffDigest)))))
    throw new InputError(
      "Nothing was accepted: the run's change no longer fits the checkout. Run it again.",
      "CONFLICT",
    );
}

/** Other files of the checkout may have changed since the run, and so may other entries of `onus.json`. */
export function trimChange(
  { project, order, record }: RunDetail,
  listing: Listing,
  rejected: ReadonlySet<string>,
): Promise<Trimmed> {
  const { changes = [], diffDigest } = record.epochs.at(-1) ?? {};
  const settingsPath = Subfolder.of(project).inRepository(CONFIG_FILE);
  const kept = listing.listed.filter(({ item }) => !rejected.has(item.id));
  return withScratchStore(project.repository, async (store) => {
    // A change may put a file where the checkout has a folder.
    const paths = [...new Set([...changes, ...listing.files].map(({ path }) => path))].filter(
      (path) => !factsAt(join(project.repository, path))?.isDirectory(),
    );
    const checkout = await store.record(paths, { keepContent: true });
    const present = await store.entries();
    const patched = new Map(changes.map((change) => [change.path, change]));
    // What the run's patch leaves alone, an agent had written to the checkout.
    const hasMoved = ({ path, after }: ProposedFile): boolean =>
      present.get(path)?.blob !== (patched.has(path) ? patched.get(path)?.before : after)?.blob;
    // An agent may have made the later edit too, and nobody has read it.
    const canMerge = ({ path }: ProposedFile): boolean =>
      path === settingsPath && !order.start && listing.listed.some(({ settings }) => settings.length > 0);
    const stuck = listing.files.filter((file) => hasMoved(file) && !canMerge(file));
    if (stuck.length > 0) throw movedError(stuck.map(({ path }) => path));

    const stored = async (version: FileVersion | null, content: string | Buffer): Promise<FileVersion | null> =>
      version && { ...version, blob: await store.run(["hash-object", "-w", "--stdin"], content) };
    const [files, rewritten]: [Trimmed["files"], FileChange[]] = [[], []];
    for (const file of listing.files) {
      const [{ path, digests }, before] = [file, present.get(file.path) ?? null];
      const remainder = remainderOf(listing, rejected, path, settingsPath);
      let { after } = file;
      if (remainder === "none")
        after = digests && !hasMoved(file) ? await stored(file.before, await contentOf(digests.before)) : before;
      else if (hasMoved(file))
        after = await stored(
          after,
          settingsWith((before && (await store.blobs([before.blob])).get(before.blob)) ?? Buffer.alloc(0), kept),
        );
      else if (remainder === "some")
        after = await stored(
          after,
          path === settingsPath
            ? settingsWith(await contentOf(digests?.before), kept)
            : await testsWith(file, listing.listed, kept),
        );
      if (remainder !== "all" || hasMoved(file)) rewritten.push({ path, before, after });
      if (remainder !== "none") files.push({ path, after });
    }
    if (diffDigest)
      await applyExcept(
        store,
        diffDigest,
        rewritten.map(({ path }) => path),
      );
    const trimmed = await store.treeWith(
      await store.record([], { keepContent: true }),
      rewritten.filter(({ before, after }) => before ?? after),
    );
    return { patch: await store.diff(checkout, trimmed), files };
  });
}

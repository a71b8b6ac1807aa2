import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { groupBy } from "@/server/platform/collections";
import { decodeText } from "@/server/platform/decode";
import { sha256 } from "@/server/platform/digest";
import { SUBMODULE_MODE, type FileChange, type FileVersion } from "@/server/platform/git/file-change";
import { secretRedactor } from "@/server/platform/secrets";
import { CONFIG_FILE } from "@/server/projects/config/config";
import type { RunLog } from "../run-log";
import type { Judged } from "../stages/judged-tree";
import type { Prepared } from "../stages/prepare";
import { findBoundTests } from "./bound-tests";
import { emptyItem, inReviewOrder, itemSchema, type Item } from "./items";
import { provisionItems, type Sides } from "./provision-items";
import { relate, type Shares } from "./relate";
import { commentsIn, reversed, settingsEdits, withSettingsEdits } from "./settings-edits";
import type { Listing } from "./stored";
import { TestEdits } from "./test-edits";

interface EditedFile extends FileChange {
  old: Buffer | null;
  now: Buffer | null;
}

async function editedFiles({ snapshot }: Prepared, { judged }: Judged): Promise<EditedFile[]> {
  const { tests, manifests, rules } = judged.reversals;
  const undone = new Map([...tests, ...manifests, ...rules].map((each) => [each.path, each]));
  const held = new Set(filesAwaitingReview({ restored: judged.restored, checks: judged.evidence.checks }));
  const changes = judged.changes
    .filter(({ path }) => held.has(path))
    .map((change) => ({
      ...change,
      before: undone.has(change.path) ? (undone.get(change.path)?.after ?? null) : change.before,
    }));
  const versions = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = await snapshot.store.blobs(
    versions.filter(({ mode }) => mode !== SUBMODULE_MODE).map(({ blob }) => blob),
  );
  const contentOf = (version: FileVersion | null): Buffer | null => blobs.get(version?.blob ?? "") ?? null;
  return changes.map((change) => ({ ...change, old: contentOf(change.before), now: contentOf(change.after) }));
}

function isText({ before, after, old, now }: EditedFile): boolean {
  const isPlain = after?.mode.startsWith("100") === true && (before ?? after).mode === after.mode;
  return isPlain && [old, now].every((content) => !content || isUtf8(content));
}

async function sharesOf({ copy }: Prepared, tree: string, sides: Sides, files: readonly EditedFile[]): Promise<Shares> {
  const settingsPath = copy.subfolder.inRepository(CONFIG_FILE);
  const tests = new Map<string, TestEdits>();
  let [before, after] = ["", ""];
  for (const { path, old, now } of files.filter(isText)) {
    if (path === settingsPath)
      [before = "", after = ""] = [old, now].map((each) => (each ? decodeText(each, path) : ""));
    else tests.set(path, await TestEdits.of(path, old?.toString() ?? "", now?.toString() ?? ""));
  }
  const edits = settingsEdits(before, after);
  const testsOf = await findBoundTests(copy, tree, [sides.old.rules.bindings, sides.now.rules.bindings], tests);
  const listed = provisionItems(
    sides,
    edits.filter((edit) => edit.change !== "set"),
    testsOf,
  );

  const rests: Shares["rests"] = new Map();
  for (const [path, some] of groupBy(
    listed.flatMap((each) => each.tests),
    (each) => each.path,
  )) {
    const rest = tests.get(path)?.undoing(new Set(some.map(({ key }) => key)));
    if (rest !== undefined) rests.set(path, rest === tests.get(path)?.before ? null : rest);
  }
  const owned = new Set(listed.flatMap(({ settings }) => settings));
  const otherSettings = edits.filter((edit) => !owned.has(edit));
  if (owned.size > 0) {
    const undoing = [...owned].flatMap((edit) => (edit.change === "set" ? [] : reversed(edit)));
    if (!isDeepStrictEqual(commentsIn(before), commentsIn(after)))
      rests.set(settingsPath, withSettingsEdits(after, undoing) ?? after);
    else rests.set(settingsPath, otherSettings.length > 0 ? (withSettingsEdits(before, otherSettings) ?? after) : null);
  }
  return { listed, rests, otherSettings, tests };
}

async function diffOfRests(
  { snapshot: { store } }: Prepared,
  files: readonly EditedFile[],
  rests: Shares["rests"],
): Promise<string> {
  const changes: FileChange[] = [];
  for (const { path, before, after } of files) {
    const rest = rests.get(path);
    changes.push({
      path,
      before,
      after:
        after && typeof rest === "string"
          ? { ...after, blob: await store.run(["hash-object", "-w", "--stdin"], rest) }
          : after,
    });
  }
  return (await store.diffOf(changes))
    .toString()
    .replace(/(?<=^GIT binary patch\n)[^]*?(?=^diff --git |$(?![^]))/gm, "");
}

/** What a test printed is blanked as it is in the trail. */
function withoutSecrets(item: Item): Item {
  const redact = secretRedactor();
  const blank = (_: string, value: unknown): unknown => (typeof value === "string" ? redact(value) : value);
  return itemSchema.parse(JSON.parse(JSON.stringify(item, blank)));
}

/** Stores the edits that wait for a person as items. `now` is null where the proposed tree could not be examined. */
export async function listProposal(
  log: RunLog,
  prepared: Prepared,
  found: Judged,
  now: Sides["now"] | null,
): Promise<void> {
  const files = await editedFiles(prepared, found);
  if (files.length === 0) return;
  const sides = now && { old: { rules: prepared.project, positions: found.positions }, now };
  const shares = sides && (await sharesOf(prepared, found.fingerprint, sides, files));
  const rests = shares?.rests ?? new Map<string, string | null>();
  const shownFiles = files.filter(({ path }) => rests.get(path) !== null);
  const fileItems = shownFiles.map(({ path }) => emptyItem(path, "file"));
  if (sides && shares) relate(prepared.copy, sides, shares, fileItems);

  const settingsPath = prepared.copy.subfolder.inRepository(CONFIG_FILE);
  const listed = inReviewOrder([
    ...fileItems.map((item) => ({
      item,
      settings: (item.id === settingsPath && shares?.otherSettings) || [],
      tests: [],
    })),
    ...(shares?.listed ?? []),
  ]);
  // A file that goes whole or not at all has its new content in the run's diff, or in the checkout.
  const kept = files.map((file) => ({ ...file, now: rests.has(file.path) ? file.now : null }));
  const listing: Listing = {
    listed: listed.map((each) => ({
      ...each,
      item: { ...withoutSecrets(each.item), id: each.item.id, needs: each.item.needs },
    })),
    files: kept.map(({ old, now, ...change }) => ({
      ...change,
      digests: { before: old && sha256(old), after: now && sha256(now) },
    })),
    diff: await diffOfRests(prepared, shownFiles, rests),
  };
  const stored = Buffer.from(JSON.stringify(listing));
  await log.record(
    [{ kind: "proposal.listed", epoch: found.epoch, digest: sha256(stored), items: listed.length }],
    [stored, ...kept.flatMap(({ old, now }) => [old, now].filter((content) => content !== null))],
  );
}

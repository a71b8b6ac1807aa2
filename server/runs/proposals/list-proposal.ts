import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { inputsOf, type PathTest } from "@/server/engine/evidence/check-inputs";
import { checksOn } from "@/server/engine/evidence/trials/plan";
import { groupBy, indexBy } from "@/server/platform/collections";
import { decodeText } from "@/server/platform/decode";
import { sha256 } from "@/server/platform/digest";
import { SUBMODULE_MODE, type FileChange, type FileVersion } from "@/server/platform/git/file-change";
import { secretRedactor } from "@/server/platform/secrets";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { refKey } from "@/server/standards/provision-ref";
import type { RunLog } from "../run-log";
import type { Judged } from "../stages/judged-tree";
import type { Prepared } from "../stages/prepare";
import { findBoundTests } from "./bound-tests";
import { keepsImports, newImports } from "./imports";
import { emptyItem, inReviewOrder, isSuspected, itemSchema, type Item } from "./items";
import { coursesOn, provisionItems, type Sides } from "./provision-items";
import { commentsIn, reversed, settingsEdits, withSettingsEdits, type SettingsEdit } from "./settings-edits";
import type { ListedItem, Listing } from "./stored";
import { TestEdits } from "./test-edits";

interface EditedFile extends FileChange {
  old: Buffer | null;
  now: Buffer | null;
}

/** The items of provisions, and each file that they have a share in as it would be without them. */
interface Shares {
  listed: ListedItem[];
  /** Null where nothing else changes. */
  rests: Map<string, string | null>;
  /** What no provision has a share in. */
  otherSettings: SettingsEdit[];
  tests: Map<string, TestEdits>;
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

/** Fills in what each item needs, and gives each file the provisions without an item whose status it may have changed. */
function relate(
  { copy }: Prepared,
  sides: Sides,
  { listed, otherSettings, tests }: Shares,
  files: readonly Item[],
): void {
  const settingsPath = copy.subfolder.inRepository(CONFIG_FILE);
  const byPath = new Map(files.map((file) => [file.id, file]));
  const need = (item: Item | undefined, other: Item | undefined): void => {
    if (item && other && item !== other && !item.needs.includes(other.id)) item.needs.push(other.id);
  };
  const { bindings, config } = sides.now.rules;
  const known = new Map<string, PathTest>();
  const inputsAmong = (checks: ReturnType<typeof checksOn>): Item[] => {
    const inputs = checks.map((check) =>
      inputsOf({ check, buildCommands: config.build_commands ?? [], root: copy.root }, known),
    );
    return files.filter(({ id }) => inputs.some((isInput) => isInput(copy.subfolder.inProject(id))));
  };
  const suites = new Set(
    otherSettings.flatMap((edit) => (edit.change === "set" && edit.path[0] === "suites" ? edit.path[1] : [])),
  );
  const sharers = indexBy(listed, (each) => each.tests.map(({ path, key }) => `${path}\n${key}`));

  for (const { item, settings, tests: own } of listed) {
    const checks = item.kind === "provision" ? item.provisions.flatMap((each) => checksOn(each, bindings)) : [];
    if (checks.some(({ suite }) => suite !== undefined && suites.has(suite))) need(item, byPath.get(settingsPath));
    for (const file of inputsAmong(checks.filter(({ junit }) => !junit))) need(item, file);
    const altersOld = item.tests.some(({ state }) => state === "changed" || state === "removed");
    // To reject it must take its tests out too: they are old, they fail, or they bind it by an annotation.
    const takesTests =
      altersOld ||
      isSuspected(item) ||
      !settings.some((edit) => edit.change === "add" && edit.list === "normative_checks");
    for (const { path, key } of own) {
      const { before = "", after = "" } = tests.get(path) ?? {};
      need(item, byPath.get(path));
      if (altersOld && !keepsImports(path, before, after)) need(byPath.get(path), item);
      if (takesTests) for (const other of sharers.get(`${path}\n${key}`) ?? []) need(other.item, item);
      item.imports = [...new Set([...item.imports, ...newImports(path, before, after)])];
    }
  }

  const taken = new Set(listed.flatMap(({ item }) => item.provisions.map(refKey)));
  for (const course of sides.now.positions.filter((each) => !taken.has(refKey(each))).map(coursesOn(sides))) {
    const { before, proposed } = course;
    if (before?.status === proposed?.status && !proposed?.isSuspected && !proposed?.weakenings) continue;
    for (const file of new Set([...inputsAmong(checksOn(course, bindings)), byPath.get(settingsPath)]))
      file?.provisions.push(course);
  }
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
  if (sides && shares) relate(prepared, sides, shares, fileItems);

  const settingsPath = prepared.copy.subfolder.inRepository(CONFIG_FILE);
  const listed = inReviewOrder([
    ...fileItems.map((item) => ({
      item,
      settings: (item.id === settingsPath && shares?.otherSettings) || [],
      tests: [],
    })),
    ...(shares?.listed ?? []),
  ]);
  const listing: Listing = {
    listed: listed.map((each) => ({
      ...each,
      item: { ...withoutSecrets(each.item), id: each.item.id, needs: each.item.needs },
    })),
    files: files.map(({ old, now, ...change }) => ({
      ...change,
      digests: { before: old && sha256(old), after: now && sha256(now) },
    })),
    diff: await diffOfRests(prepared, shownFiles, rests),
  };
  const stored = Buffer.from(JSON.stringify(listing));
  await log.record(
    [{ kind: "proposal.listed", epoch: found.epoch, digest: sha256(stored), items: listed.length }],
    [stored, ...files.flatMap(({ old, now }) => [old, now].filter((content) => content !== null))],
  );
}

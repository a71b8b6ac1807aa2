import { inputsOf, type PathTest } from "@/server/engine/evidence/check-inputs";
import { checksOn } from "@/server/engine/evidence/trials/plan";
import { indexBy } from "@/server/platform/collections";
import { CONFIG_FILE, type Check } from "@/server/projects/config/config";
import { refKey } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { keepsImports, newImports } from "./imports";
import { isSuspected, type Item } from "./items";
import { coursesOn, type Sides } from "./provision-items";
import type { SettingsEdit } from "./settings-edits";
import type { ListedItem } from "./stored";
import type { TestEdits } from "./test-edits";

/** The items of provisions, and each file that they have a share in as it would be without them. */
export interface Shares {
  listed: ListedItem[];
  /** Null where nothing else changes. */
  rests: Map<string, string | null>;
  /** What no provision has a share in. */
  otherSettings: SettingsEdit[];
  tests: Map<string, TestEdits>;
}

/** Fills in what each item needs, and gives each file the provisions without an item whose status it may have changed. */
export function relate(
  copy: PrivateCopy,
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
  const inputsAmong = (checks: readonly Check[]): Item[] => {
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

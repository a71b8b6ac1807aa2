import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { z } from "zod";
import { InputError, orElse } from "@/server/platform/errors";
import { childEnvironment } from "@/server/platform/processes/environment";
import { runProcess } from "@/server/platform/processes/run-process";
import { abridge } from "@/server/platform/words";
import type { Topology } from "../engine/lanes";
import { openLab } from "./lab";
import { LAB_SLUG } from "./lab-board";
import type { LabSource } from "./source";

const TIMEOUT_SECONDS = 90;
/** Nothing leaves the machine. */
const OFFLINE = {
  SPEC_KITTY_ENABLE_SAAS_SYNC: "0",
  SPEC_KITTY_SYNC_DISABLE: "1",
  SPEC_KITTY_NO_UPGRADE_CHECK: "1",
  SPEC_KITTY_NO_NAG: "1",
  SPEC_KITTY_NON_INTERACTIVE: "1",
};

const text = z.string().nullish();
const printedSchema = z.object({ mission_state: text, wp_id: text, reason: text, error: text, error_code: text });

/** `state` is null where it gave no envelope, and `note` then says what it gave. */
export interface SpecKittyAnswer {
  topology: Topology;
  state: string | null;
  wpId: string | null;
  note: string | null;
}

export function findSpecKitty(): string | null {
  const places = (childEnvironment().PATH ?? "").split(delimiter).filter(isAbsolute);
  const runs = (file: string): boolean => orElse(() => accessSync(file, constants.X_OK), false) !== false;
  return places.map((folder) => join(folder, "spec-kitty")).find(runs) ?? null;
}

/** Spec Kitty's own query on each repository. `version` is the lab's at the time of asking. */
export async function askSpecKitty(
  source: LabSource,
  signal: AbortSignal = new AbortController().signal,
): Promise<{ version: string; answers: SpecKittyAnswer[] }> {
  const program = findSpecKitty();
  if (!program) throw new InputError("spec-kitty is not on the PATH.");
  const { version, repositories } = await openLab(source);
  const answers: SpecKittyAnswer[] = [];
  for (const { topology, root } of repositories.filter(({ fault }) => fault === null)) {
    const { stdout, output, ending } = await runProcess({
      argv: [program, "next", "--mission", LAB_SLUG, "--json"],
      cwd: root,
      env: { ...childEnvironment(), ...OFFLINE },
      timeoutSeconds: TIMEOUT_SECONDS,
      signal,
    });
    const printed = orElse(() => printedSchema.parse(JSON.parse(stdout.slice(stdout.indexOf("{")))), null);
    const state = printed?.mission_state ?? null;
    const failure = printed?.error ?? `spec-kitty ${ending}. ${output.trim()}`;
    const note = state ? (printed?.reason ?? null) : abridge(failure, 400);
    answers.push({ topology, state, wpId: printed?.wp_id ?? null, note });
  }
  return { version, answers };
}

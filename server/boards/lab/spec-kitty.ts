import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { z } from "zod";
import { InputError, orElse } from "@/server/platform/errors";
import { inBatches } from "@/server/platform/finish-all";
import { childEnvironment } from "@/server/platform/processes/environment";
import { runProcess } from "@/server/platform/processes/run-process";
import { withTempFolder } from "@/server/platform/remove-folder";
import { abridge } from "@/server/platform/words";
import { TOPOLOGIES, type Topology } from "../engine/lanes";
import { LAB_SLUG, type LabBoard } from "./lab-board";
import { layOutLab } from "./store";
import { takingTurns } from "./turns";

const TIMEOUT_SECONDS = 90;
const MAX_ASKING = 3;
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

async function ask(program: string, folder: string, topology: Topology, signal: AbortSignal): Promise<SpecKittyAnswer> {
  const { stdout, output, ending } = await runProcess({
    argv: [program, "next", "--mission", LAB_SLUG, "--json"],
    cwd: join(folder, topology),
    env: { ...childEnvironment(), ...OFFLINE },
    timeoutSeconds: TIMEOUT_SECONDS,
    signal,
  });
  const printed = orElse(() => printedSchema.parse(JSON.parse(stdout.slice(stdout.indexOf("{")))), null);
  const state = printed?.mission_state ?? null;
  const failure = printed?.error ?? `spec-kitty ${ending}. ${output.trim()}`;
  const note = state ? (printed?.reason ?? null) : abridge(failure, 400);
  return { topology, state, wpId: printed?.wp_id ?? null, note };
}

const inTurn = takingTurns(MAX_ASKING, "Spec Kitty is busy with other boards. Try again in a moment.");

/** Spec Kitty's own query on each topology. It writes as it reads, so it gets repositories of its own. */
export async function askSpecKitty(
  board: LabBoard,
  signal: AbortSignal = new AbortController().signal,
): Promise<SpecKittyAnswer[]> {
  const program = findSpecKitty();
  if (!program) throw new InputError("spec-kitty is not on the PATH.");
  const askAll = async (folder: string): Promise<SpecKittyAnswer[]> => {
    await layOutLab(folder, board);
    return inBatches(TOPOLOGIES, 1, (topology) => ask(program, folder, topology, signal));
  };
  return inTurn(() => withTempFolder("onus-lab-", askAll), signal);
}

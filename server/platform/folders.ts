import { chmodSync, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { InputError, messageOf } from "./errors";

/** A path in the data folder, which may not exist yet. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.ONUS_HOME || envPaths("onus", { suffix: "" }).data, ...parts);
}

const OPEN_TO_OTHERS = 0o077;
const STICKY = 0o1000;
/** What Onus keeps of runs and projects in its data folder. */
const FOLDERS = ["applying", "clones", "examples", "hashes", "lab", "origins", "suites", "trials", "work"];
const FILES = ["config.json", "onus.db", "onus.db-shm", "onus.db-wal"];

const closed = new Set<string>();

/** False where the user may not, or the file system has no permissions. */
function closeToOthers(path: string): boolean {
  try {
    const { mode } = statSync(path);
    if (mode & OPEN_TO_OTHERS) chmodSync(path, mode & 0o7700);
    return true;
  } catch {
    return false;
  }
}

/** A folder that existed may be open to others. One that is not Onus's alone, such as /tmp, stays so, and its parts are closed. */
function closeHome(home: string): void {
  const { mode, uid } = statSync(home);
  if (!(mode & OPEN_TO_OTHERS)) return;
  const isOwn = uid === process.geteuid?.() && !(mode & STICKY) && home !== resolve(homedir());
  if (isOwn && closeToOthers(home)) return;
  for (const name of FOLDERS) if (!existsSync(resolve(home, name))) mkdirSync(resolve(home, name), { recursive: true });
  for (const name of [...FOLDERS, ...FILES]) closeToOthers(resolve(home, name));
}

/** Where Onus keeps its data, which no other user may read. Created on first use. */
export function homeFolder(): string {
  const home = homePath();
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    if (!closed.has(home)) closeHome(home);
    closed.add(home);
    return realpathSync(home);
  } catch (error) {
    throw new InputError(`The data folder ${home} cannot be used (${messageOf(error)}). Set ONUS_HOME to another.`);
  }
}

export function signingKeyFile(): string {
  return resolve(process.env.ONUS_SIGNING_KEY || resolve(homeFolder(), "signing-key.pem"));
}

/** A path in the installed package. Bundled code cannot tell where it lies, so `bin/onus.mjs` says. */
export function packagePath(...parts: string[]): string {
  return resolve(process.env.ONUS_PACKAGE_ROOT ?? ".", ...parts);
}

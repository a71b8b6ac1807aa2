import { mkdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { InputError, messageOf } from "./errors";

/** A path in the data folder, which may not exist yet. */
export function homePath(...parts: string[]): string {
  return resolve(process.env.ONUS_HOME || envPaths("onus", { suffix: "" }).data, ...parts);
}

/** Where Onus keeps its data. Created on first use. */
export function homeFolder(): string {
  const home = homePath();
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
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

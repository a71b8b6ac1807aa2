import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { InputError } from "../errors";
import { isInside } from "../paths";
import { looksLikeCredential, mayShow, realPathOf, type Secrets } from "./secrets";

/** What a project's file asks for. */
export interface SandboxRequest {
  network: boolean;
  readable: readonly string[];
  env: readonly string[];
}

export const NOTHING_MORE: SandboxRequest = { network: false, readable: [], env: [] };

/** The project's file came with the code under judgement, so only the operator can widen what that code sees. */
function grants(): string[] {
  return (process.env.ONUS_SANDBOX_ALLOW ?? "").split(",").map((entry) => entry.trim());
}

function notGranted(what: string, entry: string): InputError {
  return new InputError(
    `The project asks that its commands may read ${what}. If you trust it with that, add ${entry} to ONUS_SANDBOX_ALLOW, a list with commas.`,
  );
}

function expand(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => homedir());
}

export function allowedPaths(): string[] {
  return grants()
    .map(expand)
    .filter((entry) => isAbsolute(entry))
    .flatMap((entry) => realPathOf(entry) ?? []);
}

/** Throws unless the operator allows each path. One that this machine lacks is left out. */
export function grantedPaths(request: SandboxRequest, projectRoot: string, secrets: Secrets): string[] {
  const allowed = allowedPaths();
  return request.readable.flatMap((asked) => {
    const path = resolve(projectRoot, expand(asked));
    const real = realPathOf(path);
    if (!real) return [];
    if (!mayShow(secrets, real)) {
      throw new InputError(
        `sandbox.readable names ${asked}, which holds credentials, sockets or Onus's data. Name a narrower path.`,
      );
    }
    if (isInside(projectRoot, path)) {
      throw new InputError(`sandbox.readable names ${asked}, in the project. List it under ignored_dependencies.`);
    }
    if (!allowed.some((entry) => isInside(entry, real))) throw notGranted(asked, real);
    return [path];
  });
}

/** Throws unless the operator allows each credential that is asked for. */
export function assertVariablesGranted(request: SandboxRequest, env: Record<string, string>): void {
  for (const name of request.env) {
    const value = env[name];
    if (value !== undefined && looksLikeCredential(name, value) && !grants().includes(name)) {
      throw notGranted(`the variable ${name}`, name);
    }
  }
}

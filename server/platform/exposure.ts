import { InputError } from "./errors";
import { isLoopback } from "./hosts";

/** Who can reach this server. */
export interface Exposure {
  accounts: boolean;
  /** Where people open it, from ONUS_URL. */
  origin: string | null;
}

// The dashboard's bundle and the command line's share a process, and no modules.
const shared = globalThis as { onusExposure?: Exposure };

function publicOrigin(): string | null {
  const given = process.env.ONUS_URL?.trim();
  if (!given) return null;
  const url = URL.canParse(given) ? new URL(given) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
    throw new InputError("ONUS_URL must be a scheme and a host with no path, such as https://onus.example.com.");
  return url.origin;
}

export function exposureOn(host: string): Exposure {
  const origin = publicOrigin();
  return { accounts: origin !== null || !isLoopback(host), origin };
}

export function declareExposure(exposure: Exposure): void {
  shared.onusExposure = exposure;
}

/** Only `onus serve` can waive accounts, so a dashboard that was started another way asks for them. */
export function exposure(): Exposure {
  return shared.onusExposure ?? { accounts: true, origin: publicOrigin() };
}

/** False in a command that a person runs for themselves. Next.js writes NEXT_RUNTIME into its own bundle. */
export function actsForAccounts(): boolean {
  return shared.onusExposure?.accounts ?? Boolean(process.env.NEXT_RUNTIME);
}

export function isEncrypted({ origin }: Exposure): boolean {
  return origin?.startsWith("https:") ?? false;
}

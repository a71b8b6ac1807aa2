import { statSync } from "node:fs";
import { sessionSecret } from "@/server/accounts/auth";
import { hasAdmin } from "@/server/accounts/users";
import { InputError } from "@/server/platform/errors";
import { isEncrypted, type Exposure } from "@/server/platform/exposure";
import { isLoopback } from "@/server/platform/hosts";
import { projectRoots } from "@/server/platform/roots";
import { sandboxState } from "@/server/platform/sandbox/state";

/** Before the server listens: refuses settings under which nobody could use it, and warns of unsafe ones. */
export async function checkAccess(exposure: Exposure, host: string, warn: (message: string) => void): Promise<void> {
  for (const root of projectRoots() ?? []) {
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
      warn(`ONUS_PROJECT_ROOTS names ${root}, which is not a folder.`);
  }
  if (!exposure.accounts) {
    if (await hasAdmin()) warn("There are accounts, but on loopback nobody signs in unless ONUS_URL is set.");
    return;
  }
  if (!(await hasAdmin())) {
    throw new InputError(
      `${exposure.origin ? `At ${exposure.origin}` : `On ${host}`}, people must sign in, and there is no admin yet. ` +
        'Make one with "onus user add EMAIL --role admin".',
    );
  }
  await sessionSecret();
  if (!isEncrypted(exposure) && !isLoopback(exposure.origin ? new URL(exposure.origin).hostname : host))
    warn("Passwords will cross the network unencrypted. Put Onus behind a TLS proxy, and set ONUS_URL to its address.");
  if ((await sandboxState()).kind !== "ON")
    warn("There is no sandbox, so an operator's patch runs with this server's own rights.");
}

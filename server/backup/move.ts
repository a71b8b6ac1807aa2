import { join } from "node:path";
import { configuredTarget, embeddedTarget } from "@/server/platform/db/client";
import { copyDatabase } from "@/server/platform/db/copy/copy";
import { withLastSnapshot } from "@/server/platform/db/copy/snapshot";
import { InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { DATABASE_ENTRY } from "./archive";
import { checkEveryTrail, type Arrival } from "./check-trails";
import { withStaging } from "./staging";

/** Copies the embedded database to the empty one at DATABASE_URL. The embedded one stays as it is. */
export async function moveToPostgres(): Promise<Arrival> {
  const to = configuredTarget();
  if (to.kind !== "postgres") throw new InputError("Set DATABASE_URL to the PostgreSQL database to move to.");
  await withStaging(homeFolder(), (staging) => {
    const file = join(staging, DATABASE_ENTRY);
    return withLastSnapshot(embeddedTarget().file, file, () =>
      copyDatabase({ from: { kind: "sqlite", file }, to, remedy: "Point DATABASE_URL at a new database." }),
    );
  });
  return checkEveryTrail();
}

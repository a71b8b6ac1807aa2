import { database } from "@/server/platform/db/client";

export const onPostgres = () => Boolean(process.env.DATABASE_URL);
export const table = (name: string) => (onPostgres() ? `onus."${name}"` : `"${name}"`);

/** As someone would who owns the database, and wants to rewrite a trail. */
export async function dropEventGuard() {
  const trigger = onPostgres() ? `"Event_append_only" ON ${table("Event")}` : '"Event_no_update"';
  await (await database()).$executeRawUnsafe(`DROP TRIGGER IF EXISTS ${trigger}`);
}

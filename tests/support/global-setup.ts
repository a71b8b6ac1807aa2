import { lacksPostgres, startPostgres } from "./postgres";

export default async function setup() {
  // Each project inherits this set-up, and one server does for all.
  if (process.env.TEST_POSTGRES) return;
  if (lacksPostgres) return console.warn("Skipping the tests that need PostgreSQL, which is not installed here.");
  const { url, remove } = await startPostgres();
  process.env.TEST_POSTGRES = url;
  return async () => void (await remove());
}

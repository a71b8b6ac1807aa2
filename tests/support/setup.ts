import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// Each test file gets its own data folder, and never sees the developer's model or database.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "onus-test-")));
for (const name of Object.keys(process.env)) if (/^(ONUS_|DATABASE_URL)/.test(name)) delete process.env[name];
// Tests reach only loopback, and reading certificates makes each start of Node several times slower.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.TEST_SCRATCH = scratch;
process.env.ONUS_HOME = join(scratch, "home");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

fc.configureGlobal({ seed: 20_260_425 });

import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { zipped, type Member } from "@/server/platform/zip";
import { exportRun } from "../../proof/export";
import { signMessage } from "../../proof/signature";
import { publicKeyPem, signingKey } from "../../proof/signing-key";
import { printable } from "../render";
import { faultsOfStatement } from "./check-rows";
import { gatherStatement, type StatementRequest } from "./gather";
import { pageOf } from "./page";
import { readExportedTrail, type Trail } from "./read-trail";
import {
  DATA_FILE,
  KEY_FILE,
  MANIFEST_FILE,
  manifestMessage,
  PAGE_FILE,
  STATEMENT_FORMAT,
  trailFileOf,
  type Manifest,
  type Statement,
} from "./statement";

export interface PackedStatement {
  statement: Statement;
  zip: Uint8Array<ArrayBuffer>;
}

function refusal(cause: string): InputError {
  return new InputError(`${cause} Verify the project again, so that its statement rests on a new run.`, "CONFLICT");
}

async function trailOf(runId: string): Promise<{ trail: Trail; bytes: Buffer }> {
  const lines: Buffer[] = [];
  async function* keeping(): AsyncGenerator<Uint8Array> {
    for await (const text of await exportRun(runId)) {
      const line = Buffer.from(text);
      lines.push(line);
      yield line;
    }
  }
  const trail = await readExportedTrail(keeping());
  if ("run" in trail) return { trail, bytes: Buffer.concat(lines) };
  throw refusal(`The trail of run ${runId} does not verify. ${trail.problems.join(" ")}`);
}

/** A project's conformance statement, as one signed zip. */
export async function packStatement(request: StatementRequest): Promise<PackedStatement> {
  const gathered = await gatherStatement(request);
  const runIds = new Set(gathered.standards.flatMap(({ rows }) => rows.flatMap(({ runId }) => runId ?? [])));
  const [trails, pieces] = [new Map<string, Trail>(), new Array<Uint8Array>()];
  const files: Manifest["files"] = {};
  const member = (name: string, content: string | Buffer): Member => {
    files[name] = sha256(content);
    return [name, [typeof content === "string" ? Buffer.from(content) : content]];
  };
  let statement: Statement = { ...gathered, runs: [] };

  // One export is held at a time.
  async function* members(): AsyncGenerator<Member> {
    for (const runId of runIds) {
      const { trail, bytes } = await trailOf(runId);
      trails.set(runId, trail);
      yield member(trailFileOf(runId), bytes);
    }
    const runs = [...trails.values()].map(({ run }) => run).sort((a, b) => a.at.localeCompare(b.at));
    const { value, isBlanked } = printable({ ...gathered, runs });
    statement = value;
    // The stored standing is not signed, so nothing is taken from it that the trails do not bear out.
    const [fault] = faultsOfStatement(statement, trails);
    if (fault) throw refusal(fault);
    yield member(PAGE_FILE, pageOf(statement, isBlanked));
    yield member(DATA_FILE, `${JSON.stringify(statement, null, 2)}\n`);
    yield member(KEY_FILE, publicKeyPem());
    const listed = { format: STATEMENT_FORMAT, files };
    const manifest: Manifest = { ...listed, ...signMessage(manifestMessage(listed), signingKey()) };
    yield [MANIFEST_FILE, [Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)]];
  }
  for await (const piece of zipped(members(), new Date(gathered.at))) pieces.push(piece);
  return { statement, zip: new Uint8Array(Buffer.concat(pieces)) };
}

import { createHash } from "node:crypto";
import { z } from "zod";
import { messageOf } from "@/server/platform/errors";
import { MEGABYTE } from "@/server/platform/read-file";
import { listSome } from "@/server/platform/words";
import { isSigned, keyIdOf } from "../../proof/signature";
import { MAX_PROBLEMS, type Verification } from "../../proof/verify";
import { faultsOfStatement } from "./check-rows";
import { withStatementFiles, type StatementFile } from "./open";
import { readExportedTrail, type Trail } from "./read-trail";
import {
  DATA_FILE,
  MANIFEST_FILE,
  manifestMessage,
  manifestSchema,
  STATEMENT_FORMAT,
  statementSchema,
  trailFileOf,
  type Manifest,
  type Statement,
} from "./statement";

const MAX_DATA_BYTES = 256 * MEGABYTE;

export interface StatementVerification extends Pick<Verification, "valid" | "problems" | "signer"> {
  /** Null unless it is valid. */
  statement: Statement | null;
}

async function parsed<T>(file: StatementFile | undefined, name: string, schema: z.ZodType<T>): Promise<T> {
  if (!file) throw new Error(`it has no ${name}`);
  const pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const piece of await file.read()) {
    if ((bytes += piece.length) > MAX_DATA_BYTES) throw new Error(`${name} is over ${MAX_DATA_BYTES / MEGABYTE} MB`);
    pieces.push(piece);
  }
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(Buffer.concat(pieces))));
  } catch {
    throw new Error(`its ${name} is not one that Onus wrote`);
  }
}

async function* faultsOfFiles(files: readonly StatementFile[], manifest: Manifest): AsyncGenerator<string> {
  const unseen = new Map(Object.entries(manifest.files));
  const strangers: string[] = [];
  for (const { name, read } of files.filter(({ name }) => name !== MANIFEST_FILE)) {
    const digest = unseen.get(name);
    // So is a second file of one name, since a reader might be shown either.
    if (!unseen.delete(name)) {
      strangers.push(name);
      continue;
    }
    const hash = createHash("sha256");
    for await (const piece of await read()) hash.update(piece);
    if (hash.digest("hex") !== digest) yield `${name} was altered after it was signed.`;
  }
  for (const name of unseen.keys()) yield `${name} is missing.`;
  if (strangers.length > 0) yield `The signature does not cover ${listSome(strangers)}.`;
}

async function check(files: StatementFile[], result: StatementVerification, trustedKey?: string): Promise<void> {
  const { problems } = result;
  const named = new Map(files.map((file) => [file.name, file]));
  const manifest = await parsed(named.get(MANIFEST_FILE), MANIFEST_FILE, manifestSchema);
  if (manifest.format > STATEMENT_FORMAT) throw new Error(`it has format ${manifest.format}, which needs a newer Onus`);
  const keyId = keyIdOf(manifest.publicKey);
  result.signer = { keyId, trusted: trustedKey ? manifest.publicKey === trustedKey : null };
  if (!isSigned(manifestMessage(manifest), manifest)) problems.push("The manifest's signature does not hold.");
  else if (result.signer.trusted === false)
    problems.push(`The statement was signed by ${keyId}, not by the trusted key.`);
  for await (const fault of faultsOfFiles(files, manifest)) problems.push(fault);
  if (problems.length > 0) return;

  const statement = await parsed(named.get(DATA_FILE), DATA_FILE, statementSchema);
  if (statement.keyId !== keyId) problems.push(`The statement names ${statement.keyId}, but ${keyId} signed it.`);
  const trails = new Map<string, Trail>();
  for (const { id } of statement.runs) {
    const file = named.get(trailFileOf(id));
    const trail = file ? await readExportedTrail(await file.read()) : { problems: ["It is missing."] };
    if ("run" in trail) trails.set(id, trail);
    else problems.push(`The trail of run ${id} is not valid. ${trail.problems.join(" ")}`);
  }
  for (const fault of faultsOfStatement(statement, trails)) problems.push(fault);
  if (problems.length === 0) result.statement = statement;
}

/** Checks a statement, as a zip or unpacked, with no database, model or repository. `trustedKey` is from `parsePublicKey`. */
export async function verifyStatement(path: string, trustedKey?: string): Promise<StatementVerification> {
  const result: StatementVerification = { valid: false, problems: [], signer: null, statement: null };
  await withStatementFiles(path, (files) => check(files, result, trustedKey)).catch((error: unknown) => {
    result.problems.push(`It cannot be read as a conformance statement: ${messageOf(error).split(". ")[0]}.`);
  });
  return { ...result, valid: result.problems.length === 0, problems: result.problems.slice(0, MAX_PROBLEMS) };
}

import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { missingRun } from "../missing-run";
import { recordOf } from "../run-record";
import { readTrail } from "../trail";
import { importOf } from "./import-of";
import { keyIdOf, signMessage } from "./signature";
import { signingKey } from "./signing-key";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";
const PREDICATE_TYPE = "urn:onus:verdict:v1";

export interface Envelope {
  payloadType: string;
  payload: string;
  signatures: { keyid: string; sig: string }[];
}

async function statementOn(runId: string): Promise<object> {
  const { entries, chain } = await readTrail(runId);
  if (chain.length === 0) throw await missingRun(runId);
  if (await importOf(runId))
    throw new InputError(`Run ${runId} was imported, so this installation cannot vouch for it.`, "CONFLICT");
  if (!chain.intact) throw new InputError(`The trail of run ${runId} is broken at event ${chain.faultAt}.`, "CONFLICT");
  const { verdict, set, epochs, project, base } = recordOf(entries);
  const [queued, final] = [entries[0]?.event, epochs.at(-1)];
  if (!verdict || !set || !final || queued?.kind !== "run.queued")
    throw new InputError(`Run ${runId} has no verdict to attest.`, "CONFLICT");
  const statuses = new Map(final.findings.map(({ constraintId, status }) => [constraintId, status]));
  const { name } = queued.project;
  const gitTree = (base && final.restored?.tree) ?? final.fingerprint;
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: [
      { name, digest: { gitTree } },
      // cosign matches only a file's SHA-256. This file is what `git rev-parse HEAD^{tree}` prints.
      { name: `${name}.tree`, digest: { sha256: sha256(`${gitTree}\n`) } },
    ],
    predicateType: PREDICATE_TYPE,
    predicate: {
      runId,
      request: queued.order.request,
      verdict: verdict.verdict,
      standard: project?.standards.find(({ id }) => id === set.standard.id),
      setId: set.setId,
      standards: verdict.parts,
      coverageComplete: set.coverage.complete,
      constraints: set.constraints.map(({ id, instanceId, modality, applicability }) => {
        return { instanceId, modality, applicability, status: statuses.get(id) };
      }),
      regressions: final.regressions.map(({ instanceId }) => instanceId),
      trail: { events: chain.length, head: chain.head },
      finishedAt: entries.at(-1)?.at,
    },
  };
}

/** An in-toto statement in a DSSE envelope, which ties a run's verdict to the git tree that it judged. */
export async function attestRun(runId: string): Promise<Envelope> {
  const payload = Buffer.from(JSON.stringify(await statementOn(runId)));
  const preamble = Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `);
  const { publicKey, signature } = signMessage(Buffer.concat([preamble, payload]), signingKey());
  return {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString("base64"),
    signatures: [{ keyid: keyIdOf(publicKey), sig: signature }],
  };
}

import { createHash, type Hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import type { GateResult } from "@/server/engine/verdict/effects";
import type { Verdict } from "@/server/engine/verdict/judgement";
import { sha256 } from "@/server/platform/digest";
import { orElse } from "@/server/platform/errors";
import { entryOf, faultOfLink, remarkChainOf, type Entry, type Link } from "../chain";
import { EXPORT_FORMAT, lineSchema, linesOf, type Line } from "./lines";
import { diffsNamedBy, Replay } from "./replay";
import { closingMessage, exportMessage, isSigned, keyIdOf, type Signature } from "./signature";

export const MAX_PROBLEMS = 20;

export interface Verification {
  valid: boolean;
  /** Recomputed from the recorded evidence. Null for a run that reached none, or whose evidence cannot be read. */
  verdict: Verdict | null;
  /** What the change made worse, which the verdict does not speak of, and how much of that is no violation. */
  regressions: number;
  lostEvidence: number;
  /** Recomputed too. Null unless the run is a gate. */
  gate: GateResult | null;
  /** The first names the first event at fault. */
  problems: string[];
  faultAt: number | null;
  runId: string | null;
  events: number;
  /** The git tree that was judged. */
  fingerprint: string | null;
  /** How many diffs held a secret, and were exported with it blanked or were left out. */
  blankedDiffs: number;
  /** `trusted` is null when no key was given to trust. */
  signer: { keyId: string; trusted: boolean | null } | null;
}

export interface VerifyOptions {
  /** From `parsePublicKey`. */
  trustedKey?: string;
  /** Given each event whose hash holds, the reviewers' included. */
  onEntry?: (entry: Entry) => void;
}

class Verifier {
  readonly result: Verification = {
    valid: false,
    verdict: null,
    regressions: 0,
    lostEvidence: 0,
    gate: null,
    problems: [],
    faultAt: null,
    runId: null,
    events: 0,
    fingerprint: null,
    blankedDiffs: 0,
    signer: null,
  };
  private readonly replay = new Replay();
  private readonly whole = createHash("sha256");
  private readonly lastLinks = new Map<string, Link>();
  private readonly diffs = new Map<string, Hash>();
  /** What each blanked diff hashes to, or null where it is left out. */
  private readonly blanked = new Map<string, string | null>();
  private lines = 0;
  private ended = false;

  constructor(private readonly options: VerifyOptions) {}

  /** Returns false once nothing further can be trusted. */
  take(text: string): boolean {
    this.lines++;
    const line = orElse(() => lineSchema.parse(JSON.parse(text)), undefined);
    if (this.ended) return this.fail("Something follows the file's closing signature.");
    if (this.lines === 1) return this.takeHeader(line, text);
    if (!line || line.type === "onus-audit") {
      const next = this.result.events + 1;
      if (this.result.signer) return this.fail(`Line ${this.lines} cannot be read.`);
      return this.fail(`Event ${next}: its line cannot be read.`, next);
    }
    if (line.type === "end") return this.takeEnd(line);
    this.whole.update(`${text}\n`);
    if (line.type === "event") return this.takeEvent(line);
    if (line.type === "seal") return this.takeSeal(line);
    const content = this.diffs.get(line.digest);
    if (!content) return this.fail(`Line ${this.lines} holds a diff that no event names.`);
    if (line.type === "diff") content.update(Buffer.from(line.base64, "base64"));
    else this.result.blankedDiffs = this.blanked.set(line.digest, line.blankedDigest).size;
    return true;
  }

  finish(stopped: boolean): Verification {
    const { result } = this;
    if (this.lines === 0) this.fail("The file is empty.");
    else if (!stopped && !this.ended && this.checkClosed())
      this.fail("The file is cut off before its closing signature.");
    return {
      ...result,
      valid: result.problems.length === 0,
      verdict: this.replay.verdict,
      regressions: this.replay.regressions,
      lostEvidence: this.replay.lostEvidence,
      gate: this.replay.gateResult,
      fingerprint: this.replay.fingerprint,
    };
  }

  private fail(problem: string, seq?: number): false {
    if (this.result.problems.length < MAX_PROBLEMS) this.result.problems.push(problem);
    this.result.faultAt ??= seq ?? null;
    return false;
  }

  private takeHeader(line: Line | undefined, text: string): boolean {
    if (line?.type !== "onus-audit") return this.fail('The file does not begin as one from "onus audit export" does.');
    if (line.format > EXPORT_FORMAT) return this.fail(`The file has format ${line.format}, which needs a newer Onus.`);
    this.whole.update(`${text}\n`);
    this.result.runId = line.runId;
    return true;
  }

  private takeEvent(line: Extract<Line, { type: "event" }>): boolean {
    const { result } = this;
    const link = { ...line, data: stringify(line.data) ?? "" };
    const ofRun = !result.signer;
    const due = ofRun ? (result.runId ?? "") : remarkChainOf(result.runId ?? "");
    const before = this.lastLinks.get(due);
    const place = (before?.seq ?? 0) + 1;
    const fail = (fault: string): false =>
      ofRun ? this.fail(`Event ${place}: ${fault}.`, place) : this.fail(`Reviewers' event ${place}: ${fault}.`);
    const broken = link.chainId === due ? faultOfLink(link, before) : "it belongs to another trail";
    if (broken) return fail(broken);
    this.lastLinks.set(due, link);
    const entry = orElse(() => entryOf(link), null);
    if (!entry) return fail(`this Onus cannot read it as a ${link.kind} event`);
    this.options.onEntry?.(entry);
    if (!ofRun) return true;
    result.events++;
    for (const digest of diffsNamedBy(entry.event)) this.diffs.set(digest, createHash("sha256"));
    // The replay goes on after a fault, so that it still gives the verdict that the evidence supports.
    const fault = this.replay.take(entry.event);
    if (fault) fail(fault);
    return true;
  }

  private checkClosed(): boolean {
    const next = this.result.events + 1;
    const closed = this.lastLinks.get(this.result.runId ?? "")?.kind === "run.closed";
    return closed || this.fail(`Event ${next}: it is missing, for the trail has no closing event.`, next);
  }

  private takeSeal(seal: Signature): boolean {
    if (this.result.signer) return this.fail("The file has a second seal.");
    if (!this.checkClosed()) return false;
    const { events, runId } = this.result;
    const { trustedKey } = this.options;
    const signer = { keyId: keyIdOf(seal.publicKey), trusted: trustedKey ? seal.publicKey === trustedKey : null };
    this.result.signer = signer;
    if (!isSigned(closingMessage(this.lastLinks.get(runId ?? "")?.hash ?? ""), seal))
      this.fail(`Event ${events}: its signature does not hold, so the trail was rewritten after it closed.`, events);
    else if (signer.trusted === false) this.fail(`The trail was signed by ${signer.keyId}, not by the trusted key.`);
    return true;
  }

  private takeEnd(end: Signature): boolean {
    this.ended = true;
    if (!this.result.signer) return this.checkClosed() && this.fail("The closing event has no signature.");
    const isSealer = keyIdOf(end.publicKey) === this.result.signer.keyId;
    for (const [digest, content] of this.diffs) {
      const [name, blanked] = [`The diff ${digest.slice(0, 12)}`, this.blanked.get(digest)];
      if (content.digest("hex") !== (blanked === undefined ? digest : (blanked ?? sha256(""))))
        this.fail(`${name} is missing or altered.`);
      // No event vouches for a blanked diff, so anybody else could put what they liked in its place.
      else if (blanked && !isSealer)
        this.fail(`${name} was replaced under another key than the one that sealed the run.`);
    }
    const { trustedKey = end.publicKey } = this.options;
    if (!isSigned(exportMessage(this.whole.digest("hex")), end))
      this.fail("The file was altered after it was exported.");
    else if (end.publicKey !== trustedKey && this.result.signer.trusted)
      this.fail(`The file was exported by ${keyIdOf(end.publicKey)}, not by the trusted key.`);
    return true;
  }
}

/** Checks an export with no database, model or repository, holding one event at a time. */
export async function verifyExport(
  chunks: AsyncIterable<Uint8Array>,
  options: VerifyOptions = {},
): Promise<Verification> {
  const verifier = new Verifier(options);
  for await (const line of linesOf(chunks)) if (!verifier.take(line)) return verifier.finish(true);
  return verifier.finish(false);
}

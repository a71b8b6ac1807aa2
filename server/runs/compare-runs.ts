import type { ChainState } from "@/server/audit/chain";
import type { RunRecord } from "@/server/audit/run-record";
import type { Applicability } from "@/server/engine/packet/packet";
import type { Status, Strength } from "@/server/engine/verdict/judgement";
import type { FileChange } from "@/server/platform/git/file-change";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { runDetail, type CheckedRun, type RunSummary } from "./read-runs";

/** Where a provision stands in one run. */
export interface ComparedProvision {
  provision: ProvisionRef;
  text: string;
  context?: string;
  entry: "CITED" | "ADDED" | "REGRESSION";
  applicability: Applicability | null;
  status: Status | null;
  strength: Strength | null;
}

export interface Pair<T> {
  key: string;
  a: T | null;
  b: T | null;
  same: boolean;
}

export interface ComparedRun extends RunSummary {
  chain: ChainState;
  setId: string | null;
  standard: string | null;
  coverageComplete: boolean | null;
  fingerprint: string | null;
}

export interface Comparison {
  a: ComparedRun;
  b: ComparedRun;
  provisions: Pair<ComparedProvision>[];
  /** By path. Two changes are the same when they start from and end in the same content. */
  files: Pair<FileChange>[];
}

function pairUp<T>(a: Map<string, T>, b: Map<string, T>, gist: (item: T) => unknown): Pair<T>[] {
  return [...new Set([...a.keys(), ...b.keys()])].map((key) => {
    const [left = null, right = null] = [a.get(key), b.get(key)];
    const same = left !== null && right !== null && JSON.stringify(gist(left)) === JSON.stringify(gist(right));
    return { key, a: left, b: right, same };
  });
}

/** Keyed by label, which outlasts a revision where an instance id may not. */
function provisionsOf({ citations, additions, decisions, epochs }: RunRecord): Map<string, ComparedProvision> {
  const cited = new Set(citations.map(({ provision }) => provision.instanceId));
  const applicabilities = new Map(decisions.map((each) => [each.provision.instanceId, each.applicability]));
  const findings = new Map(epochs.at(-1)?.findings.map((each) => [each.provision.instanceId, each]));
  const members = new Map([...citations, ...additions].map(({ provision }) => [provision.instanceId, provision]));
  const provisions = new Map<string, ComparedProvision>();
  const add = (compared: ComparedProvision): void => {
    const { standard, label, instanceId } = compared.provision;
    const key = `${standard.id} ${label}`;
    provisions.set(provisions.has(key) ? `${standard.id} ${instanceId}` : key, compared);
  };
  for (const { standard, label, instanceId, text, context } of members.values()) {
    add({
      provision: { standard, label, instanceId },
      text,
      context,
      entry: cited.has(instanceId) ? "CITED" : "ADDED",
      applicability: applicabilities.get(instanceId) ?? null,
      status: findings.get(instanceId)?.status ?? null,
      strength: findings.get(instanceId)?.strength ?? null,
    });
  }
  for (const { standard, label, instanceId, text, context, status } of epochs
    .at(-1)
    ?.regressions.filter(({ tree }) => !tree) ?? []) {
    const provision = { standard, label, instanceId };
    add({ provision, text, context, entry: "REGRESSION", applicability: null, status, strength: null });
  }
  return provisions;
}

function filesOf({ epochs }: RunRecord): Map<string, FileChange> {
  return new Map(epochs.at(-1)?.changes.map((change) => [change.path, change]));
}

function sideOf({ record: { set, epochs }, ...run }: CheckedRun): ComparedRun {
  return {
    ...run,
    setId: set?.setId ?? null,
    standard: set && `${set.standard.id} ${set.standard.revision}`,
    coverageComplete: set?.coverage.complete ?? null,
    fingerprint: epochs.at(-1)?.fingerprint ?? null,
  };
}

export async function compareRuns(idA: string, idB: string): Promise<Comparison> {
  const [a, b] = [await runDetail(idA), await runDetail(idB)];
  return {
    a: sideOf(a),
    b: sideOf(b),
    provisions: pairUp(provisionsOf(a.record), provisionsOf(b.record), (each) => ({ ...each, provision: null })),
    files: pairUp(filesOf(a.record), filesOf(b.record), (change) => change),
  };
}

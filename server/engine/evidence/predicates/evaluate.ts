import type { Provision } from "@/server/standards/document";
import { predicateOf } from "./claims/claim";
import { readClaim } from "./claims/read-claim";
import type { PredicateFinding } from "./finding";
import { Program } from "./flow/program";
import { judge } from "./judge";
import { Refusal } from "./refusal";
import { NOT_ASIDE, anyOf, ownProgram, scopeOf, type Scope, type SourceTree } from "./source/scope";
import { Sources } from "./source/sources";
import { subjectOf } from "./subject";

export type { SourceTree };

export interface PredicateQuery {
  provision: Provision;
  /** `files` are picomatch globs, paths or folders. */
  binding?: { files?: string[]; symbol?: string };
}

function noPredicate(reason: string): PredicateFinding {
  return { outcome: "DECLINED", predicate: null, cause: "NO_PREDICATE", reason, lines: [] };
}

async function evaluate(
  sources: Sources,
  findProgram: () => Promise<Scope>,
  { provision, binding }: PredicateQuery,
): Promise<PredicateFinding> {
  if (provision.modality === null || provision.modality === "MAY") return noPredicate("the provision requires nothing");
  const claim = readClaim(provision.text);
  if (!claim) return noPredicate("no predicate accounts for the provision's whole statement");
  try {
    const subject = subjectOf(claim, binding?.symbol);
    const own = await findProgram();
    const scope = scopeOf(own, binding?.files);
    return await judge(new Program(sources, binding?.files ? anyOf([own, scope]) : own), scope, subject, claim);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      outcome: "DECLINED",
      predicate: predicateOf(claim),
      cause: error.why,
      reason: error.message,
      lines: error.lines,
    };
  }
}

/** One finding for each query, in the same order. */
export async function evaluatePredicates(
  tree: SourceTree,
  queries: readonly PredicateQuery[],
  signal?: AbortSignal,
): Promise<PredicateFinding[]> {
  const sources = new Sources(tree, signal);
  let own: Promise<Scope> | undefined;
  const findProgram = (): Promise<Scope> =>
    (own ??= sources.imports(NOT_ASIDE).then((imports) => ownProgram(tree.files, imports)));
  const findings: PredicateFinding[] = [];
  for (const query of queries) {
    await sources.pause();
    findings.push(await evaluate(sources, findProgram, query));
  }
  return findings;
}

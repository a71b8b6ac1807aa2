import { listSome } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { labelsNamed } from "./by-label";
import { quotationReader, type Quotations } from "./by-quotation";
import { termsFor, wordingScorer } from "./by-wording";
import type { ListedTest } from "./listed-tests";
import type { TestSource, TestSources } from "./test-sources";

/** A listed test, with its declaration where that was found. */
export interface PlacedTest extends ListedTest {
  suite: string;
  source: TestSource | undefined;
}

/** What a test itself says of a provision. It is advice, and binds nothing. */
export interface Claim {
  provision: Provision;
  /** Its name gives the label, and it quotes other words. */
  isOutdated: boolean;
  why: string;
}

export interface Candidate {
  test: PlacedTest;
  claim: Claim | undefined;
  /** By wording. It compares with the other candidates' only. */
  score: number;
}

export function placeTests(suite: string, tests: readonly ListedTest[], sources: TestSources): PlacedTest[] {
  return tests.map((test) => ({ ...test, suite, source: sources.find(test.id) }));
}

/** Leaves out the parameter sets and subtests that have no declaration of their own. */
export function wholeTests(tests: readonly PlacedTest[]): PlacedTest[] {
  const sources = new Map(tests.map(({ suite, id, source }) => [`${suite}\n${id}`, source]));
  return tests.filter(({ suite, parent, source }) => parent === null || sources.get(`${suite}\n${parent}`) !== source);
}

function claimsFrom(labels: Map<Provision, string>, quotations: Quotations | undefined): Claim[] {
  const quoted = quotations?.quoted ?? [];
  const others = quoted.length > 0 ? listSome(quoted.map(({ label }) => label)) : "other words";
  const named = [...labels].map(([provision, written]) => {
    // A name with two labels may quote just one of them.
    const isOutdated = !quoted.some((each) => labels.has(each)) && quotations?.belies(provision) === true;
    const check = isOutdated
      ? `, but it quotes ${others}, so the label may be out of date`
      : quoted.includes(provision)
        ? ", and it quotes the provision"
        : "";
    return { provision, isOutdated, why: `Its name says “${written}”${check}.` };
  });
  const outdated = named.some(({ isOutdated }) => isOutdated)
    ? `, though its name says “${[...labels.values()][0]}”`
    : "";
  const unnamed = quoted.filter((provision) => !labels.has(provision));
  return [
    ...named,
    ...unnamed.map((provision) => ({ provision, isOutdated: false, why: `It quotes the provision${outdated}.` })),
  ];
}

export function claimsOf(tests: readonly PlacedTest[], standard: Standard): Map<PlacedTest, Claim[]> {
  const [labels, quotationsIn] = [labelsNamed(tests, standard), quotationReader(standard)];
  const quotations = new Map(
    wholeTests(tests).map((test) => [test, quotationsIn(`${test.name}\n${test.source?.text ?? ""}`)]),
  );
  return new Map(
    tests.map((test) => [test, claimsFrom(labels.get(test.id) ?? new Map<Provision, string>(), quotations.get(test))]),
  );
}

/** Orders all the tests for a provision: those that name or quote it, the rest by wording, and last the parameter sets. */
export function candidateRanker(
  tests: readonly PlacedTest[],
  standard: Standard,
): (provision: Provision) => Candidate[] {
  const [claims, whole] = [claimsOf(tests, standard), wholeTests(tests)];
  const scoresFor = wordingScorer(whole.map(({ id, source }) => ({ name: id, source: source?.text ?? "" })));
  const places = new Map(whole.map((test, place) => [test, place]));
  const tierOf = ({ test, claim }: Candidate): number => (claim && !claim.isOutdated ? 0 : places.has(test) ? 1 : 2);
  return (provision) => {
    const scores = scoresFor(termsFor(standard, provision));
    return tests
      .map((test) => ({
        test,
        claim: claims.get(test)?.find((claim) => claim.provision === provision),
        score: scores.get(places.get(test) ?? -1) ?? 0,
      }))
      .sort((a, b) => tierOf(a) - tierOf(b) || b.score - a.score);
  };
}

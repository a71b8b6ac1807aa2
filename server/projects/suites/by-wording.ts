import MiniSearch from "minisearch";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { termsOf } from "./terms";

/** A test's header says what it is about, and its body what it touches. */
const BOOST = { header: 2, body: 1 };
const HEADER_LINES = 12;

export interface WordedTest {
  name: string;
  /** Empty where it was not found. */
  source: string;
}

/** Its full name, with the comments above it and its docstring. */
function headerOf({ name, source }: WordedTest): string {
  const top = source.split("\n", HEADER_LINES).join("\n");
  const comments = /^(?:\s*(?:\/\/|#|\/?\*).*\n)+/.exec(top)?.[0] ?? "";
  return [name, comments, /"""[^]*?(?:"""|$)/.exec(top)?.[0] ?? ""].join(" ");
}

/** With its context and its section's title, which give the subject that the sentence leaves out. */
export function termsFor(standard: Standard, { text, context = "", section }: Provision): string[] {
  return [...new Set(termsOf(`${text} ${context} ${standard.section(section)?.title ?? ""}`))];
}

/** Gives each test's BM25 score for some terms, by its place in `tests`. One that shares no term has none. */
export function wordingScorer(tests: readonly WordedTest[]): (terms: string[]) => Map<number, number> {
  const index = new MiniSearch({ fields: Object.keys(BOOST), tokenize: termsOf });
  index.addAll(tests.map((test, id) => ({ id, header: headerOf(test), body: test.source })));
  return (terms) =>
    new Map(
      index
        .search(terms.join(" "), { boost: BOOST, tokenize: (query) => query.split(" ") })
        // MiniSearch multiplies by the number of terms found, which puts the longest tests first.
        .map(({ id, score, queryTerms }) => [Number(id), score / queryTerms.length]),
    );
}

import { isSameStandard, type StandardRef } from "../provision-ref";
import { wordsOf } from "../text";
import { compareStandards } from "./order";

type Titled = StandardRef & { title: string };

const MIN_SHARED_TITLE = 0.3;

/** What may be another edition of it, the likeliest first: its later revisions, its earlier ones, and those with a like title. */
export function counterpartsOf<T extends Titled>(standard: StandardRef, stored: readonly T[]): T[] {
  const words = new Set(wordsOf(stored.find((each) => isSameStandard(each, standard))?.title ?? ""));
  const likeness = ({ title }: Titled): number => {
    const theirs = [...new Set(wordsOf(title))];
    return (2 * theirs.filter((word) => words.has(word)).length) / (theirs.length + words.size || 1);
  };
  const others = stored.filter((each) => !isSameStandard(each, standard)).sort(compareStandards);
  const own = others.filter(({ id }) => id === standard.id);
  return [
    ...own.filter((each) => compareStandards(each, standard) > 0),
    ...own.filter((each) => compareStandards(each, standard) <= 0).reverse(),
    ...others
      .filter((each) => each.id !== standard.id && likeness(each) >= MIN_SHARED_TITLE)
      .sort((a, b) => likeness(b) - likeness(a)),
  ];
}

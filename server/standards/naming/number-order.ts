const { compare } = new Intl.Collator("en", { numeric: true });

export function ascending(a: string, b: string): [low: string, high: string] {
  return compare(a, b) <= 0 ? [a, b] : [b, a];
}

/** Things in the order of their numbers, 4.9 before 4.10. Comparing is slow, so a range is found by halving. */
export class NumberOrder<Item extends { number: string }> {
  private readonly sorted: Item[];

  constructor(items: readonly Item[]) {
    this.sorted = items.toSorted((a, b) => compare(a.number, b.number));
  }

  /** Without the two ends. */
  between(low: string, high: string): Item[] {
    const start = this.first((number) => compare(number, low) > 0);
    const end = this.first((number) => compare(number, high) >= 0);
    return this.sorted.slice(start, end);
  }

  private first(isPast: (number: string) => boolean): number {
    let [from, to] = [0, this.sorted.length];
    while (from < to) {
      const middle = (from + to) >> 1;
      if (isPast(this.sorted[middle]?.number ?? "")) to = middle;
      else from = middle + 1;
    }
    return from;
  }
}

/**
 * The rules by which a document is read are numbered, since an `onus.json` holds labels that earlier rules gave.
 * 1: the first release.
 * 2: superscripts and subscripts are spelt out, and a "may" that forbids or restricts is a SHALL.
 * 3: what requires nothing is set aside, publishers' conventions and label schemes are read, and so are wrapped cells in PDF.
 */
export const LATEST_EDITION = 3;

/** One reading of a document. Whatever an edition decides differently from the one before goes through `since`. */
export class Edition {
  /** Whether later rules would have decided anything otherwise. If not, the document need not be read again. */
  isSuperseded = false;

  constructor(
    readonly number: number = 1,
    private loaded?: unknown,
  ) {}

  next(): Edition {
    return new Edition(this.number + 1, this.loaded);
  }

  /** For a reader's one slow step, which no edition changes: the next edition gets its result. */
  once<Value>(load: () => Value): Value {
    return (this.loaded ??= load()) as Value;
  }

  since<Value>(edition: number, now: Value, before: Value): Value {
    if (this.number >= edition) return now;
    if (now !== before) this.isSuperseded = true;
    return before;
  }
}

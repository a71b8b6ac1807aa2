import picomatch from "picomatch/posix.js";
import { InputError } from "@/server/platform/errors";
import { listSome, plural } from "@/server/platform/words";
import { decodeStandard } from "../formats/markup/decode";
import { MAX_NESTING, MAX_STANDARD_BYTES, MAX_STANDARD_FILES } from "../limits";
import { isGlob, placesOf, type Including } from "./includes";
import { inNaturalOrder, isIncludable } from "./paths";

const MAX_NAMED = 20;

/** All that a reader can include. It keeps account of what was asked for, so that nothing goes missing in silence. */
export class IncludedFiles {
  readonly opened = new Set<string>();
  private readonly missing = new Set<string>();
  private readonly listings = new Set<string>();
  private readonly spent = { bytes: 0, files: 0 };

  constructor(readonly files: ReadonlyMap<string, Uint8Array> = new Map()) {}

  /** The files that the first of these targets to mean any means. */
  find(targets: readonly string[], from: Including): string[] {
    const places = targets.flatMap((target) => placesOf(target, from));
    const [written] = targets;
    if (written === undefined) return [];
    const found = isGlob(written)
      ? inNaturalOrder(this.files.keys()).filter((path) => picomatch.isMatch(path, places.slice(0, targets.length)))
      : places.filter((place) => this.files.has(place)).slice(0, 1);
    if (found.length > 0) return found;
    if (isIncludable(written) || written.includes("{")) this.noteMissing(written, from.file);
    else this.listings.add(written);
    return [];
  }

  noteMissing(what: string, file: string): void {
    this.missing.add(`${what} in ${file}`);
  }

  /** `depth` counts the includes that led here. */
  open(path: string, depth: number): Uint8Array {
    const bytes = this.files.get(path) ?? new Uint8Array();
    if (depth > MAX_NESTING)
      throw new InputError(`${path} includes itself, or lies more than ${MAX_NESTING} includes deep.`);
    if ((this.spent.bytes += bytes.length) > MAX_STANDARD_BYTES || ++this.spent.files > MAX_STANDARD_FILES)
      throw new InputError(
        `With ${path}, the includes pass the limit of ${MAX_STANDARD_FILES} files or ${MAX_STANDARD_BYTES / 2 ** 20} MB.`,
      );
    this.opened.add(path);
    return bytes;
  }

  text(path: string, depth: number): string {
    return decodeStandard(this.open(path, depth), path).replace(/\r*\n|\r/g, "\n");
  }

  get warnings(): string[] {
    const [missing, listings] = [[...this.missing], [...this.listings]];
    const more = missing.length - MAX_NAMED;
    return [
      ...missing
        .slice(0, MAX_NAMED)
        .map((each) => `The include ${each} was not read: it is missing, or outside the standard.`),
      ...(more > 0 ? [`${plural(more, "more include")} could not be read either.`] : []),
      ...(listings.length > 0 ? [`Included code and data were not read: ${listSome(listings)}.`] : []),
    ];
  }
}

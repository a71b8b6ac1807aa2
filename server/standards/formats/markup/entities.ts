import { decodeHTMLStrict } from "entities";
import { InputError } from "@/server/platform/errors";

const DECLARATION = /<!--[^]*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g;
const REFERENCE = /&([^\s&;]+);/g;
const MAX_EXPANSION = 10_000_000;
const MAX_ENTITY_DEPTH = 16;
/** xml2rfc's own DTD adds these to the names that HTML has. */
const XML2RFC_NAMES = new Map([
  ["nbhy", "\u2011"],
  ["zwsp", "\u200b"],
  ["wj", "\u2060"],
]);

/** The entities that a document declares in itself, and those of HTML. Nothing is ever fetched. */
export class Entities {
  /** Null for an external one. */
  private readonly declared = new Map<string, string | null>();
  private readonly expansions = new Map<string, string>();
  private spent = 0;

  constructor(private readonly fileName: string) {}

  declare(doctype: string): void {
    for (const [, name, double, single] of doctype.matchAll(DECLARATION))
      if (name && !this.declared.has(name)) this.declared.set(name, double ?? single ?? null);
  }

  isExternal(name: string): boolean {
    return this.declared.get(name) === null;
  }

  expand(name: string, depth: number = 0): string {
    const value = this.declared.get(name);
    if (value === null) this.refuse(name, "names another file, which Onus never fetches. Put its text in its place");
    if (value === undefined) {
      const character = XML2RFC_NAMES.get(name) ?? decodeHTMLStrict(`&${name};`);
      if (character === `&${name};`) this.refuse(name, "is not defined. Define it, or put its text in its place");
      return character;
    }
    if (value.includes("<")) this.refuse(name, "holds markup. Put the markup in its place");
    if (depth > MAX_ENTITY_DEPTH) this.refuse(name, "expands without bound");
    const text =
      this.expansions.get(name) ?? value.replace(REFERENCE, (_, inner: string) => this.expand(inner, depth + 1));
    this.expansions.set(name, text);
    this.spent += text.length;
    if (this.spent > MAX_EXPANSION)
      this.refuse(name, `expands past the limit of ${MAX_EXPANSION / 1e6} million characters`);
    return text;
  }

  private refuse(name: string, reason: string): never {
    throw new InputError(`In ${this.fileName}, the entity &${name.slice(0, 60)}; ${reason}.`);
  }
}

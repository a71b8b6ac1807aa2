import { randomBytes } from "node:crypto";
import { z } from "zod";
import { holdsQuotation } from "@/server/engine/packet/quotations";
import { defineTool, Refusal, type Tool, type ToolResult } from "@/server/platform/model/tool";
import { plural } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import { provisionsMentioned } from "@/server/standards/mentions";
import { wordsInContext } from "@/server/standards/provision-ref";
import { searchProvisions } from "@/server/standards/search";
import type { Standard } from "@/server/standards/standard";

const SEARCH_RESULTS = 8;
const PAGE = 25;
const MAX_OUTLINE_ROWS = 120;

/** What one pass has looked at. Its source ids are random, so none from another pass or from a request can fit. */
export class Retrieval {
  readonly sources = new Map<string, Provision>();
  private readonly ids = new Map<Provision, string>();

  constructor(readonly standard: Standard) {}

  show(provisions: readonly Provision[]): string {
    const line = (provision: Provision): string => {
      const { label, section, modality } = provision;
      return `[${this.idOf(provision)}] ${label} (section ${section}, ${modality ?? "informative"}): ${wordsInContext(provision)}`;
    };
    return provisions.map(line).join("\n");
  }

  /** The provisions that a source id, a label or a section number stands for. */
  resolve(reference: string): Provision[] {
    const { standard } = this;
    const name = reference.trim().replace(/^\[(.*)\]$/, "$1");
    const source = this.sources.get(name.toLowerCase());
    const found = source ? [source] : provisionsAt(standard, name);
    if (found.length > 0) return found;
    throw new Refusal(`${standard.name} has no provision at "${name}". Try standard_search or standard_structure.`);
  }

  private idOf(provision: Provision): string {
    let id = this.ids.get(provision);
    while (!id || (this.sources.get(id) ?? provision) !== provision) id = `src_${randomBytes(3).toString("hex")}`;
    this.ids.set(provision, id);
    this.sources.set(id, provision);
    return id;
  }
}

/** The provisions under a label or a section, however it is written. */
function provisionsAt(standard: Standard, name: string): Provision[] {
  const exact = [...standard.named(name), ...standard.within(name)];
  return exact.length > 0 ? exact : provisionsMentioned(name, standard);
}

function done(effect: string, output: string): ToolResult {
  return { outcome: "DONE", effect, output };
}

function outline(standard: Standard, top: string | undefined): ToolResult {
  const number = top?.replace(/^\s*(?:section|§)\s*/i, "") || undefined;
  if (number && !standard.section(number)) throw new Refusal(`There is no section ${number}. Leave "section" out.`);
  const inside = number ? standard.subtree(number) : null;
  const all = standard.document.sections.filter((each) => inside?.has(each.number) ?? true);
  const root = number ? standard.section(number)?.number : null;
  const sections = all.length > MAX_OUTLINE_ROWS ? all.filter(({ parent }) => parent === root) : all;
  const rows = sections
    .slice(0, MAX_OUTLINE_ROWS)
    .map((each) => `${each.number} ${each.title} (${plural(standard.within(each.number).length, "provision")})`);
  const more = rows.length < all.length ? ["Give a section to see its subsections."] : [];
  return done(`listed ${plural(rows.length, "section")}`, [...rows, ...more].join("\n"));
}

/** The four tools of the pre-pass. They read the standard, and can reach nothing else. */
export function standardTools(retrieval: Retrieval): Tool[] {
  const { standard } = retrieval;
  const reference = z.string().max(300).describe("A label, a section number or a source id");
  return [
    defineTool(
      {
        name: "standard_search",
        description: "Find provisions of the standard by keywords.",
        schema: z.object({ query: z.string().max(1000) }),
      },
      ({ query }) => {
        const found = searchProvisions(standard, query, SEARCH_RESULTS);
        const effect = `found ${plural(found.length, "provision")} for "${query}"`;
        return done(effect, retrieval.show(found) || "Nothing matches. Try other words.");
      },
    ),
    defineTool(
      {
        name: "standard_fetch",
        description: "Read one provision, or the provisions of a section.",
        schema: z.object({ reference, offset: z.coerce.number().int().min(0).optional() }),
      },
      ({ reference: name, offset = 0 }) => {
        const all = retrieval.resolve(name);
        const page = all.slice(offset, offset + PAGE);
        const rest = all.length - offset - page.length;
        const more = rest > 0 ? `\n${rest} more follow. Fetch again with offset ${offset + PAGE}.` : "";
        return done(
          `fetched ${plural(page.length, "provision")} at ${name}`,
          retrieval.show(page) + more || "No more.",
        );
      },
    ),
    defineTool(
      {
        name: "standard_structure",
        description: "List the sections of the standard, or those under one section.",
        schema: z.object({ section: z.coerce.string().max(300).optional() }),
      },
      ({ section }) => outline(standard, section),
    ),
    defineTool(
      {
        name: "standard_cite",
        description: "Check a citation and its quotation, and get the form in which to write it in the answer.",
        schema: z.object({ reference, quotation: z.string().optional() }),
      },
      ({ reference: name, quotation }) => {
        const found = retrieval.resolve(name).filter(({ text }) => !quotation || holdsQuotation(text, quotation));
        const [provision] = found;
        if (!provision) throw new Refusal(`${name} does not have those words. Fetch it, and quote it exactly.`);
        if (found.length > 1)
          throw new Refusal(`${name} fits ${found.length} provisions. Fetch it, and cite one by its source id.`);
        return done(`confirmed a citation of ${provision.label}`, `Write in the answer:\n${retrieval.show(found)}`);
      },
    ),
  ];
}

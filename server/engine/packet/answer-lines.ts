import type { Provision } from "@/server/standards/document";
import { findMentions } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import type { Citation } from "./packet";
import { isLongEnoughToQuote, QUOTATION } from "./quotations";

const SOURCE_ID = /\bsrc_\w+/gi;

/** The provisions that one pass retrieved, by the source ids that it gave them. */
export type Sources = ReadonlyMap<string, Provision>;

/** A label or a source id, and the records that it fits. */
export interface Name {
  via: Extract<Citation["via"], "LABEL" | "SOURCE_ID">;
  words: string;
  provisions: Provision[];
}

/** A line of a model's answer, taken apart into what it names, what it quotes and what it says itself. */
export interface AnswerLine {
  paragraph: number;
  names: Name[];
  sections: { section: string; words: string }[];
  quotations: string[];
  /** Without the quotations. */
  prose: string;
  /** Words that only name something, so their numbers state nothing. */
  naming: string[];
}

function takeQuotations(line: string): { prose: string; quotations: string[] } {
  const quotations: string[] = [];
  const take = (whole: string, quoted: string): string => {
    if (!isLongEnoughToQuote(quoted)) return whole;
    quotations.push(quoted.trim());
    return /[.!?]\s*$/.test(quoted) ? "…." : "…";
  };
  const prose = line.replace(QUOTATION, (whole) => take(whole, whole.slice(1, -1)));
  return { prose, quotations };
}

function readLine(line: string, paragraph: number, standard: Standard, sources: Sources): AnswerLine {
  const plain = line.replace(/\*\*|^\s*(?:[-*•#>]+|\d{1,3}[.)](?=\s))/g, " ");
  const { prose, quotations } = takeQuotations(plain);
  const byId = [...prose.matchAll(SOURCE_ID)].map(([words]): Name => {
    const provision = sources.get(words.toLowerCase());
    return { via: "SOURCE_ID", words, provisions: provision ? [provision] : [] };
  });
  const mentions = findMentions(prose.replace(SOURCE_ID, " "), standard);
  const byLabel = mentions.flatMap((mention): Name[] => {
    if (mention.kind !== "provision") return [];
    const provisions = standard.named(mention.label);
    // A source id beside a label that is printed twice says which record is meant.
    const settled = provisions.length > 1 && byId.some((name) => name.provisions.some((p) => provisions.includes(p)));
    return settled ? [] : [{ via: "LABEL", words: mention.label, provisions }];
  });
  return {
    paragraph,
    names: [...byLabel, ...byId],
    sections: mentions.filter((mention) => mention.kind === "section"),
    quotations,
    prose,
    naming: [...mentions, ...byId].map(({ words }) => words).sort((a, b) => b.length - a.length),
  };
}

export function answerLines(answer: string, standard: Standard, sources: Sources): AnswerLine[] {
  return answer.split(/\n\s*\n/).flatMap((paragraph, index) => {
    // A block quotation is a quotation, and one in quotation marks may be wrapped over lines.
    const lines = paragraph
      .replace(/^> ?([^"“\n]+)$/gm, (whole, text: string) =>
        findMentions(text, standard).length > 0 ? whole : `"${text}"`,
      )
      .replace(/"[^"]*"|“[^“”]*”/g, (quoted) => quoted.replace(/\n[\s>]*/g, " "))
      .split("\n");
    return lines.map((line) => readLine(line, index, standard, sources));
  });
}

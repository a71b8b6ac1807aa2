import { squeeze } from "@/server/standards/text";
import type { Chunk, Line } from "./pages";

const CONTENTS_TITLE = /^(?:table of )?contents$/i;
const DOT_LEADER = /(?:\. ?){4}\s{0,8}[\divx]{1,5}$/;
const PAGE_NUMBER = /[ .]{2}\d{1,4}$/;
const NUMBERED = /^(?:\d+\.|\d+ |[A-Z]\.\d|Appendix |Annex )/;
const STATEMENT = /\b(?:must|shall|should|may) \w.*[.:;]$/i;

export function frontMatterOf(chunks: Chunk[]): { title?: string; designation?: string; body: Chunk[] } {
  const [first = [], second = []] = chunks;
  const number = first.map((line) => /^(?:Request for Comments|RFC): *(\d+)/i.exec(line.text)?.[1]).find(Boolean);
  const joined = (chunk: Chunk): string => squeeze(chunk.map((line) => line.text).join(" "));
  const isTitle = (chunk: Chunk): boolean =>
    chunk.length > 0 && chunk.length <= 3 && !/^\d|[.:]$|\b(?:must|shall|should|may)\b/i.test(joined(chunk));

  if (number === undefined) {
    return { title: first.length === 1 && isTitle(first) ? joined(first) : undefined, body: chunks };
  }
  const titled = isTitle(second);
  return {
    title: titled ? joined(second) : undefined,
    designation: `RFC ${number}`,
    body: chunks.slice(titled ? 2 : 1),
  };
}

export function withoutContents(chunks: Chunk[]): Chunk[] {
  let inContents = false;
  return chunks.filter((chunk) => {
    const share = (test: (line: Line) => boolean): number => chunk.filter(test).length / chunk.length;
    if (share((line) => STATEMENT.test(line.text.slice(-200))) > 0) {
      inContents = false;
      return true;
    }
    if (CONTENTS_TITLE.test(chunk[0]?.text ?? "")) {
      inContents = true;
      return false;
    }
    inContents &&=
      share((line) => PAGE_NUMBER.test(line.text)) >= 0.5 ||
      (chunk.length > 1 && share((line) => NUMBERED.test(line.text)) > 0.5);
    return !inContents && share((line) => DOT_LEADER.test(line.text)) < 0.5;
  });
}

import { uniqueBy } from "@/server/platform/collections";
import type { Provision } from "@/server/standards/document";
import { excerptOf } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import { answerLines, type AnswerLine, type Sources } from "./answer-lines";
import { overstatements } from "./overstatements";
import type { Citation, ModelAnswer, Objection } from "./packet";
import { holdsQuotation, READS_AS_A_PROVISION } from "./quotations";

export interface AnswerInput {
  answer: string;
  request: string;
  standard: Standard;
  sources: Sources;
}

/** All that is taken from a model's answer. One objection withholds it. */
export type AnswerReading = Pick<ModelAnswer, "citations" | "objections">;

interface Found {
  provision: Provision;
  via: Citation["via"];
  words: string;
}

function namesAnything({ names, sections }: AnswerLine): boolean {
  return names.length + sections.length > 0;
}

function nameObjections({ names, sections }: AnswerLine, { standard, request }: AnswerInput): Objection[] {
  const invented = sections.filter(({ section }) => !standard.section(section) && !request.includes(section));
  return [
    ...names.flatMap(({ via, words, provisions }): Objection[] => {
      if (provisions.length > 1)
        return [{ guard: "AMBIGUOUS_LABEL", reason: `it cites ${words}, which fits ${provisions.length} provisions` }];
      if (provisions.length === 1) return [];
      const lack = via === "LABEL" ? `${standard.name} does not have` : "this pass did not retrieve";
      return [{ guard: "UNKNOWN_CITATION", reason: `it cites ${words}, which ${lack}` }];
    }),
    ...invented.map(({ section }): Objection => {
      return { guard: "UNKNOWN_CITATION", reason: `it cites section ${section}, which ${standard.name} does not have` };
    }),
  ];
}

/** A quotation belongs to what its own line names or, failing that, to the nearest line on either side that names something. */
function readQuotation(
  quotation: string,
  owners: AnswerLine[],
  { standard, request }: AnswerInput,
): { found: Found[]; objections: Objection[] } {
  const holds = (text: string): boolean => holdsQuotation(text, quotation);
  const labelled = owners.flatMap(({ names }) => names.flatMap(({ provisions }) => provisions));
  const sections = owners.flatMap(({ names, sections }) => (names.length > 0 ? [] : sections));
  const inSections = sections.flatMap(({ section }) => standard.within(section)).filter(({ text }) => holds(text));
  const found = inSections.map((provision): Found => ({ provision, via: "QUOTATION", words: `"${quotation}"` }));
  const candidates = owners.length > 0 ? labelled : standard.document.provisions;
  const isTitle = standard.document.sections.some(({ title }) => holds(title)) || holds(standard.document.title);
  const isEcho = holds(request) && !READS_AS_A_PROVISION.test(quotation);
  if (found.length > 0 || isTitle || isEcho || candidates.some(({ label, text }) => holds(`${label} ${text}`)))
    return { found, objections: [] };
  const owner = labelled[0]?.label ?? sections[0]?.words ?? standard.name;
  return { found, objections: [{ guard: "MISQUOTED", reason: `it quotes "${quotation}", which ${owner} lacks` }] };
}

/** Resolves an answer's citations: by label, by source id, or by section and verbatim quotation. */
export function readAnswer(input: AnswerInput): AnswerReading {
  const { answer, standard, sources, request } = input;
  const lines = answerLines(answer, standard, sources);
  const readings = lines.map((line, index) => {
    const quoted = line.quotations.map((quotation) => {
      const neighbours = [lines.slice(0, index).findLast(namesAnything), lines.slice(index).find(namesAnything)];
      return readQuotation(quotation, namesAnything(line) ? [line] : neighbours.flatMap((each) => each ?? []), input);
    });
    const named = line.names.flatMap(({ via, words, provisions }) =>
      provisions.map((provision) => ({ provision, via, words })),
    );
    return {
      line,
      found: [...named, ...quoted.flatMap(({ found }) => found)],
      objections: [...nameObjections(line, input), ...quoted.flatMap(({ objections }) => objections)],
    };
  });
  const statements = readings.map(({ line, found }) => ({ line, cited: found.map(({ provision }) => provision) }));
  const objections = [
    ...readings.flatMap((reading) => reading.objections),
    ...overstatements({ statements, standard, request, retrieved: [...sources.values()] }),
  ];
  const found = uniqueBy(
    readings.flatMap((reading) => reading.found),
    ({ provision }) => provision,
  );
  return {
    citations: found.map(({ provision, via, words }) => {
      return { provision: excerptOf(standard, provision), by: "MODEL", via, words, ambiguous: false };
    }),
    objections: uniqueBy(objections, ({ reason }) => reason),
  };
}

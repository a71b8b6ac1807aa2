import { indexBy } from "@/server/platform/collections";
import type { Provision } from "@/server/standards/document";
import { normativeOf } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import { plainPunctuation } from "@/server/standards/text";
import type { ListedTest } from "./listed-tests";
import { nameWords, textsOf, type Word } from "./name-words";

const LONGEST_LABEL_WORDS = 24;
/** Before these, numbers are something else's. */
const OTHER_NUMBERING = /^(sections?|sec|clause|chapter|table|figure|version|v|rule|req\w*|rec\w*|perm\w*|note)$/;

function isNumber(word: string | undefined): boolean {
  return /^\d/.test(word ?? "");
}

/** `rule 4 2 1 1`, `rul 4 2 1 1`, `r 4 2 1 1`, `rule 4211` and `4 2 1 1`. */
function spellingsOf(label: string): string[][] {
  const words = textsOf(label);
  const [kind = "", ...numbers] = words;
  if (numbers.length < 2 || isNumber(kind) || !numbers.every(isNumber)) return [words];
  const kinds = [kind, kind.slice(0, 3), kind.slice(0, 1)];
  return [
    ...kinds.map((each) => [each, ...numbers]),
    [kind, numbers.join("")],
    [kinds[1] ?? kind, numbers.join("")],
    numbers,
  ];
}

/** Whether two neighbours are parts of one number, so that no label can start or end between them. */
function areJoined(name: string, left: Word | undefined, right: Word | undefined): boolean {
  return (
    !!left &&
    !!right &&
    isNumber(left.text) &&
    isNumber(right.text) &&
    /^[._-]$/.test(name.slice(left.end, right.start))
  );
}

/** Numbers alone are a label as it is printed, `5.1-2`, or three of them that are no section's. */
function standsAlone(written: string, before: string, standard: Standard): boolean {
  if (OTHER_NUMBERING.test(before)) return false;
  const numbers = textsOf(written);
  return /\.\d+-\d+$/.test(written) || (numbers.length >= 3 && !standard.section(numbers.join(".")));
}

/** `5.2-1` is the Requirement before it is the Permission. Two records that print one label are both offered. */
function meantAmong(provisions: Provision[]): Provision[] {
  const binding = provisions.filter(({ modality }) => modality === "SHALL");
  return [provisions, binding].find((some) => new Set(some.map(({ label }) => label)).size === 1) ?? [];
}

function labelsIn(name: string, index: Map<string, Provision[]>, standard: Standard): Map<Provision, string> {
  const found = new Map<Provision, string>();
  const words = nameWords(name);
  for (const [at, first] of words.entries()) {
    if (areJoined(name, words[at - 1], first)) continue;
    let key = "";
    let longest: [Provision[], string] = [[], ""];
    for (const [offset, last] of words.slice(at, at + LONGEST_LABEL_WORDS).entries()) {
      key = key ? `${key} ${last.text}` : last.text;
      const provisions = index.get(key);
      if (!provisions || areJoined(name, last, words[at + offset + 1])) continue;
      const written = name.slice(first.start, last.end);
      if (!isNumber(first.text) || standsAlone(written, words[at - 1]?.text ?? "", standard))
        longest = [provisions, written];
    }
    const [provisions, written] = longest;
    for (const provision of meantAmong(provisions)) if (!found.has(provision)) found.set(provision, written);
  }
  return found;
}

/** By each test's full name: the provisions that it names, each as written. A parameter set does not repeat its test's. */
export function labelsNamed(tests: readonly ListedTest[], standard: Standard): Map<string, Map<Provision, string>> {
  const index = indexBy(
    normativeOf(standard),
    (each) => new Set([each.label, ...(each.aliases ?? [])].flatMap(spellingsOf).map((words) => words.join(" "))),
  );
  const named = new Map(tests.map(({ id }) => [id, labelsIn(plainPunctuation(id), index, standard)]));
  return new Map(
    tests.map(({ id, parent }) => [
      id,
      new Map(
        [...(named.get(id) ?? [])].filter(([provision]) => parent === null || !named.get(parent)?.has(provision)),
      ),
    ]),
  );
}

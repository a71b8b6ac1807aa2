import { CODE, NUMBER, ROLE } from "./label-shapes";
import { plainPunctuation, textBefore } from "./text";

/** The sign that sets a superscript or a subscript off. Without one, 2 to the power of 10 would read as 210. */
export type Script = "^" | "_";

// Unicode keeps these noncharacters for a program's own use.
const OPEN = { "^": "\ufdd0", _: "\ufdd1" };
const CLOSE = "\ufdd2";
const MARK = /[\ufdd0-\ufdd2]/g;
const INNERMOST = /([\ufdd0\ufdd1])([^\ufdd0-\ufdd2]*)\ufdd2/g;
const NEIGHBOURS = /([\ufdd0\ufdd1])(?:[^\ufdd0-\ufdd2]*\ufdd2\1)+/g;
const MAX_LEVELS = 3;
const IS_QUANTITY = /^(?!(?:st|nd|rd|th|TM)$)(?:[\p{L}\d(]|[+−–-]\S)/u;
const ONE_TERM = /^(?:[+−–-]?[\p{L}\d]+(?:\.\d+)?|\([^()]*\))[.,;:]?$/u;
const ONLY_LABEL = new RegExp(String.raw`^\s*[[(]?(?:(?:${ROLE}) ${NUMBER}|(?=\p{L}{2,}[-_.])${CODE})$`, "u");
const ENDS_IN_CODE = new RegExp(String.raw`(?<![\p{L}\d])${CODE}\W?$`, "u");
const AFTER_DIGIT = /(?<=\d)(?:([⁺⁻⁽]?[⁰¹²³⁴-⁹ⁿ][⁰¹²³⁴-⁹ⁿ⁺⁻⁽⁾]*)|[₀-₉]+)/g;

/** By the name of an element, or of an alignment in CSS, Word or Excel. */
export function scriptNamed(name: string | undefined): Script | undefined {
  return /^sup(?:er(?:script)?)?$/.test(name ?? "") ? "^" : /^sub(?:script)?$/.test(name ?? "") ? "_" : undefined;
}

/** What a reader puts around a script, for `spellScripts` to find once the paragraph is whole. */
export function scriptMarks(script: Script): [open: string, close: string] {
  return [OPEN[script], CLOSE];
}

export function marked(text: string, script: Script | undefined): string {
  return script && text ? scriptMarks(script).join(text) : text;
}

/** "2^10", "2^(n-1)", "11_2". */
export function spellScripts(text: string): string {
  if (text.search(MARK) < 0) return text;
  // An editor may store one exponent as several runs.
  let spelt = text.replace(NEIGHBOURS, (runs, open: string) => open + runs.replace(MARK, ""));
  for (let level = 0; level < MAX_LEVELS; level++) {
    spelt = spelt.replace(INNERMOST, (_, open: string, content: string, at: number, whole: string) =>
      spell(open === OPEN._ ? "_" : "^", content, textBefore(whole, at)),
    );
  }
  return spelt.replace(MARK, (mark) => (mark === CLOSE ? "" : " "));
}

function spell(script: Script, content: string, before: string, unspelt: string = content): string {
  const term = content.trim();
  const isOneTerm = ONE_TERM.test(term);
  // Small print has nothing to stand on.
  const hasBase = /\S$/.test(before) || (script === "^" && (isOneTerm || /\d $/.test(before)));
  if (!hasBase || !IS_QUANTITY.test(term)) return unspelt;
  // A note's mark on a label: with a sign there, the statement would lose its label.
  if (ONLY_LABEL.test(plainPunctuation(before))) return unspelt;
  // "T_1" has the shape of a label, and "T1" says as much. Only a number needs its base set off.
  const base = /\S*$/.exec(before)?.[0] ?? "";
  const looksLikeLabel = script === "_" && ENDS_IN_CODE.test(`${base}_${term}`);
  if (looksLikeLabel && !/\d$/.test(base) && term !== "16") return unspelt;
  return script + (isOneTerm && !looksLikeLabel ? term : `(${term})`) + content.slice(content.trimEnd().length);
}

/** "2¹⁰" as "2^10". After a letter, as in "m²", such digits run into nothing and stay. */
export function spellUnicodeScripts(text: string): string {
  if (!/[²³¹⁰-₉]/.test(text)) return text;
  return text.replace(AFTER_DIGIT, (digits, raised: string | undefined, at: number) =>
    spell(raised ? "^" : "_", plainPunctuation(digits.normalize("NFKC")), textBefore(text, at), digits),
  );
}

/** Equal for two texts that differ only in how their scripts are spelt. */
export function withoutScriptSigns(text: string): string {
  return plainPunctuation(text.normalize("NFKC")).replace(/[\s^_()]/g, "");
}

import type { Section } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { wordsOf } from "@/server/standards/text";
import { nameIndexOf } from "./name-index";

const PATH_SEPARATOR = /[>›»→/]/;

/** The sections with a title, or at the end of a path such as "Server > Delivery". More than one is ambiguous. */
export function sectionsTitled(name: string, standard: Standard): Section[] {
  const { titles } = nameIndexOf(standard);
  // A title may hold a separator itself.
  const whole = titles.get(name);
  if (whole.length > 0) return [...new Set(whole)];
  const [last = "", ...above] = name.split(PATH_SEPARATOR).reverse();
  return [...new Set(titles.get(last))].filter((section) => liesUnder(section, above, standard));
}

/** The title, after as many of its parents' as tell it from its namesakes. If none do, the number. */
export function distinctTitle(section: Section, standard: Standard): string {
  let path = "";
  for (const { title } of [section, ...ancestorsOf(section, standard)]) {
    path = path ? `${title} > ${path}` : title;
    const [found, rival] = sectionsTitled(path, standard);
    if (found === section && !rival) return path;
  }
  return section.number;
}

/** `names` are titles or numbers, from the nearest outwards. They may skip levels. */
function liesUnder(section: Section, names: string[], standard: Standard): boolean {
  const wanted = names.map(keyOf);
  for (const { title, number } of ancestorsOf(section, standard))
    if (wanted[0] === keyOf(title) || wanted[0] === keyOf(number)) wanted.shift();
  return wanted.length === 0;
}

function ancestorsOf(section: Section, standard: Standard): Section[] {
  const ancestors = new Set([section]);
  for (const { parent } of ancestors) {
    const above = parent === null ? undefined : standard.section(parent);
    if (above) ancestors.add(above);
  }
  return [...ancestors].slice(1);
}

function keyOf(name: string): string {
  return wordsOf(name).join(" ");
}

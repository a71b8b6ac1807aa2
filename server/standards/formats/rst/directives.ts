import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "@/server/platform/errors";
import { isGlob, toctreeTargets } from "@/server/standards/bundle/includes";
import type { Block } from "@/server/standards/formats/blocks";
import { EXPLAINS, NOTE_OPENING } from "@/server/standards/formats/markup/notes";
import { dedent, endOf, linesOf } from "./lines";
import { isRequirementType, needBlocks } from "./needs";
import { Headings } from "./outline";
import type { Place, RstReading } from "./place";
import { cellOf, listTable } from "./tables";

interface Directive {
  name: string;
  /** What follows the name, up to the options or a blank line. */
  argument: string[];
  options: Map<string, string>;
  content: string[];
}

const OPTION = /^:([\w-]+):(?: +(.*)|$)/;
const CODE =
  /^(?:code|code-block|sourcecode|parsed-literal|math|productionlist|doctest|testcode|(?:di)?graph(?:viz)?|uml|plantuml|mermaid|ditaa|wavedrom|needuml)$/;
const NO_TEXT =
  /^(?:image|raw|contents|index|meta|role|default-\w+|highlight|tabularcolumns|literalinclude|sectnum|section-numbering|\w+author|(?:\w+:)?(?:current)?module|need(?:table|list|flow|pie|bar|gantt|sequence|report|filter|extract))$/;
/** Their text comes from a build, which Onus does not run. */
const GENERATED = /^(?:need(?:import|service|extend)|auto\w+|doxygen\w+|kernel-doc|datatemplate.*|jinja)$/;
/** Their argument is a condition or a setting. */
const WRAPPERS = /^(?:only|ifconfig|if-builder|container|(?:rst-|css)?class|figure|grid|hlist)$/;
const ADMONITIONS = /^(?:attention|caution|danger|error|important|warning)$/;

function directiveOf(name: string, [first = "", ...rest]: string[]): Directive {
  const lines = [first, ...dedent(rest)];
  const optionsAt = endOf(lines, 1, (line) => line !== "" && !OPTION.test(line));
  const contentAt = endOf(lines, optionsAt, (line) => OPTION.test(line) || line.startsWith(" "));
  const options = new Map<string, string>();
  let key = "";
  for (const line of lines.slice(optionsAt, contentAt)) {
    const [, opened, value = ""] = OPTION.exec(line) ?? [];
    key = opened ?? key;
    options.set(key, opened ? value : `${options.get(key)} ${line.trim()}`);
  }
  return { name, argument: lines.slice(0, optionsAt).filter(Boolean), options, content: lines.slice(contentAt) };
}

function toctree({ options, content }: Directive, place: Place, reading: RstReading): Block[] {
  const { level, numberedFrom } = place.headings;
  const numbered = numberedFrom ?? (options.has("numbered") ? level + 1 : undefined);
  return content.filter(Boolean).flatMap((entry) => {
    const targets = toctreeTargets(entry.trim());
    const paths = reading.included.find(targets, place);
    if (options.has("reversed") && targets.some(isGlob)) paths.reverse();
    return paths.flatMap((path) => reading.chapter(path, place, new Headings(level, numbered)));
  });
}

function include({ argument, options }: Directive, place: Place, reading: RstReading): Block[] {
  const target = argument.join("");
  // <isonum.txt> and its like come with Docutils, and only define characters.
  const [file] = target.startsWith("<") ? [] : reading.included.find([target], place);
  if (file === undefined) return [];
  const line = (name: string): number | undefined => (options.has(name) ? Number(options.get(name)) : undefined);
  const whole = reading.included.text(file, place.includes + 1);
  let text = whole.split("\n").slice(line("start-line"), line("end-line")).join("\n");
  const [after, before] = [options.get("start-after"), options.get("end-before")];
  if (after && text.includes(after)) text = text.slice(text.indexOf(after) + after.length);
  if (before && text.includes(before)) text = text.slice(0, text.indexOf(before));
  if (options.has("literal") || options.has("code")) return [{ kind: "code", text, depth: place.depth }];
  return reading.body(linesOf(text), { ...place, file, includes: place.includes + 1 });
}

function csvTable({ options, content }: Directive, place: Place, reading: RstReading): Block[] {
  const named = options.get("file") ?? options.get("url");
  const [file] = named ? reading.included.find([named], place) : [];
  const delim = options.get("delim") ?? ",";
  const recordsOf = (text: string, delimiter: string): string[][] => {
    try {
      const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true, skip_empty_lines: true };
      return parse(text, { ...lenient, delimiter, quote: options.get("quote") ?? '"' });
    } catch (error) {
      throw new InputError(`${file ?? place.file} has a csv-table that cannot be read: ${messageOf(error)}.`);
    }
  };
  const header = recordsOf(options.get("header") ?? "", ",");
  const text = file ? reading.included.text(file, place.includes + 1) : content.join("\n");
  const records = [...header, ...recordsOf(text, { tab: "\t", space: " " }[delim] ?? delim)];
  const rows = records.map((record) => record.map((cell) => cellOf(linesOf(cell))));
  return reading.table({ rows, headerRows: header.length + Number(options.get("header-rows") ?? 0) }, place);
}

/** `lines` begin with what follows the "::". The content of a directive that Onus does not know is read as text. */
export function directiveBlocks(name: string, lines: string[], place: Place, reading: RstReading): Block[] {
  const directive = directiveOf(name, lines);
  const { argument, options, content } = directive;
  const { depth } = place;
  const title = reading.inline(argument.join(" "));
  const caption: Block[] = title ? [{ kind: "paragraph", text: title, depth }] : [];
  const inner = (own: string[]): Block[] => reading.body(own, { ...place, nesting: place.nesting + 1 });
  const label = options.get("name");
  if (label) reading.labels.push(label);
  if (/table$/.test(name) && title) reading.nameTarget({ title });
  else if (name !== "include" && name !== "tabularcolumns") reading.labels.length = 0;

  if (name === "toctree") return toctree(directive, place, reading);
  if (name === "include") return include(directive, place, reading);
  if (GENERATED.test(name)) reading.generated.add(name);
  if (NO_TEXT.test(name) || GENERATED.test(name)) return [];
  if (CODE.test(name)) {
    const text = (content.some(Boolean) ? content : argument).join("\n").replace(/^\n+/, "").trimEnd();
    return text ? [{ kind: "code", text, depth }] : [];
  }
  // A caption comes after its table, so that it does not part the table from its lead-in.
  if (name === "table") return [...inner(content), ...caption];
  if (name === "csv-table") return [...csvTable(directive, place, reading), ...caption];
  if (name === "list-table" || name === "flat-table")
    return [...reading.table(listTable(content, Number(options.get("header-rows") ?? 0)), place), ...caption];
  if (ADMONITIONS.test(name)) return inner([...argument, ...content]);
  if (EXPLAINS.test(name))
    return inner([...argument, ...content]).map((block) =>
      block.kind === "paragraph" ? { ...block, text: NOTE_OPENING + block.text } : block,
    );
  if (options.has("id") || isRequirementType(name)) {
    // The items of sphinx-traceability put their id before their title.
    const [, id = options.get("id") ?? "", rest = title] = (name === "item" && /^(\S+) ?(.*)/.exec(title)) || [];
    return needBlocks(
      { type: name, id, title: rest, status: options.get("status") ?? "", content: inner(content) },
      depth,
    );
  }
  if (WRAPPERS.test(name)) return inner(content);
  return [...caption, ...inner(content)];
}

const TAG = /\b(tag|end)::(\S+?)\[\](?= |$)/;

function byNumbers(lines: string[], ranges: string[]): string[] {
  const bounds = ranges.map((range) => {
    const [from = "", to = from] = range.split("..");
    return { from: Number(from), to: Number(to) > 0 ? Number(to) : Infinity };
  });
  return lines.filter((_, at) => bounds.some(({ from, to }) => from <= at + 1 && at + 1 <= to));
}

/** "*" is every tagged region, "**" is every line, and "!" leaves out. */
function byTags(lines: string[], names: string[]): string[] {
  const wanted = new Map(names.map((name) => [name.replace(/^!/, ""), !name.startsWith("!")]));
  const untagged = wanted.get("**") ?? ![...wanted.values()].includes(true);
  const open: boolean[] = [];
  return lines.filter((line) => {
    const [, edge, name = ""] = TAG.exec(line) ?? [];
    const around = open.at(-1) ?? untagged;
    if (edge === "tag") open.push(wanted.get(name) ?? (open.at(-1) === false ? false : (wanted.get("*") ?? around)));
    else if (edge === "end") open.pop();
    return !edge && around;
  });
}

/** The part of a file that an include asks for. Asciidoctor does this only for files that it reads from the disk itself. */
export function selectLines(text: string, attributes: Record<string, string | undefined>): string[] {
  const lines = text.replace(/\n$/, "").split("\n");
  const listed = (value: string | undefined): string[] => value?.split(/\s*[,;]\s*/).filter(Boolean) ?? [];
  const [ranges, tags] = [listed(attributes.lines), listed(attributes.tag ?? attributes.tags)];
  if (ranges.length > 0) return byNumbers(lines, ranges);
  return tags.length > 0 ? byTags(lines, tags) : lines;
}

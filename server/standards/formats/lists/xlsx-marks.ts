import { type Element, childAt, childrenOf, rawText } from "@/server/standards/formats/markup/tree";
import { isOn } from "@/server/standards/formats/office";

/** The parts of a workbook that its cells refer to. */
export interface Shared {
  strings: Element[];
  styles: Element | undefined;
}

/** A filter or a folded group only changes the view, so the rows that it hides still count. */
export function hiddenReader(sheet: Element): (row: Element, number: number) => boolean {
  const filter = childAt(sheet, "autoFilter");
  const isFiltered = childrenOf(filter, "filterColumn").length > 0;
  const [first = 0, last = Infinity] = (filter?.attributes.ref?.match(/\d+/g) ?? []).map(Number);
  // A table keeps its filter in a part of its own, and the sheet only says that one is on.
  const hasFilteredTable = !isFiltered && /^(?:1|true)$/.test(childAt(sheet, "sheetPr")?.attributes.filterMode ?? "");
  return ({ attributes: { hidden = "", outlineLevel = "0" } }, number) =>
    /^(?:1|true)$/.test(hidden) &&
    outlineLevel === "0" &&
    !hasFilteredTable &&
    !(isFiltered && number >= first && number <= last);
}

/** Whether all of a cell's text is struck out. */
export function strikeReader({ strings, styles }: Shared): (cell: Element) => boolean {
  const fonts = childrenOf(childAt(styles, "fonts")).map((font) => isOn(childAt(font, "strike")));
  const formats = childrenOf(childAt(styles, "cellXfs")).map(({ attributes }) => fonts[Number(attributes.fontId)]);
  return (cell) => {
    const byFormat = formats[Number(cell.attributes.s ?? 0)] ?? false;
    const holder = cell.attributes.t === "s" ? strings[Number(rawText(childAt(cell, "v")))] : childAt(cell, "is");
    const runs = childrenOf(holder, "r").filter((run) => /\S/.test(rawText(childAt(run, "t"))));
    if (runs.length === 0) return byFormat;
    return runs.every((run) => (childAt(run, "rPr") ? isOn(childAt(run, "rPr", "strike")) : byFormat));
  };
}

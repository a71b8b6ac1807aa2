import { type Text, column, pdfOf } from "@/tests/support/pdf";

export const RULES_A_PAGE = 4;

/** Full pages, each with a header, a footer, a heading and labelled rules among prose. */
export function longPdf(pages: number): Buffer {
  return pdfOf(Array.from({ length: pages }, (_, index) => pageOf(index + 1)));
}

function pageOf(page: number): Text[] {
  const section = `${Math.ceil(page / 20)}.${((page - 1) % 20) + 1}`;
  const lines = Array.from({ length: RULES_A_PAGE }, (_, rule) => [
    ...Array.from(
      { length: 7 },
      (_, line) =>
        `A lamp of series ${page} has been in use for ${rule + line + 2} years, and its keeper trims the wick at every dusk.`,
    ),
    "",
    `When the lamp is lit, its keeper MUST set the level_${rule} field to ${page}, as section ${section} describes it`,
    `for every lamp that stands out of doors [LAMP-${section}-${rule + 1}].`,
    "",
  ]).flat();
  return [
    { text: "The Lantern Standard", x: 72, y: 40, size: 8 },
    { text: `${section} Lamps of series ${page}`, x: 72, y: 76, size: 14, font: "bold" },
    ...column(lines),
    { text: `Page ${page}`, x: 300, y: 760, size: 8 },
  ];
}

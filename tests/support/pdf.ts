/** Text at `x` points from the left and `y` from the top of a letter-size page. */
export interface Text {
  text: string;
  x: number;
  y: number;
  size?: number;
  font?: keyof typeof FONTS;
  degrees?: number;
}

const FONTS = { body: "Helvetica", bold: "Helvetica-Bold", code: "Courier" };
const HEIGHT = 792;

/** A PDF in the standard fonts. `trailer` adds entries to the file's trailer. */
export function pdfOf(pages: Text[][], trailer: string = ""): Buffer {
  const fonts = Object.keys(FONTS).map((name, index) => `/${name} ${index + 3} 0 R`);
  const firstPage = fonts.length + 3;
  const kids = pages.map((_, index) => `${firstPage + 2 * index} 0 R`);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${kids.join(" ")}]/MediaBox[0 0 612 ${HEIGHT}]/Resources<</Font<<${fonts.join("")}>>>>>>`,
    ...Object.values(FONTS).map((name) => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`),
    ...pages.flatMap((texts, index) => {
      const stream = texts.map(drawing).join("\n");
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${firstPage + 2 * index + 1} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  const entries = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join("")}`;
  return Buffer.from(
    `${file}${table}trailer\n<</Size ${size}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}

/** Lines of 10-point text, one below the other. An empty one leaves a gap. */
export function column(lines: string[], { x = 72, y = 100, ...style }: Partial<Text> = {}): Text[] {
  return lines.flatMap((text, index) => (text ? [{ ...style, text, x, y: y + 12 * index }] : []));
}

function drawing({ text, x, y, size = 10, font = "body", degrees = 0 }: Text): string {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180).toFixed(4));
  const escaped = text.replace(/[\\()]/g, "\\$&").replaceAll("•", "\x95");
  return `BT /${font} ${size} Tf ${cos} ${sin} ${-Number(sin)} ${cos} ${x} ${HEIGHT - y} Tm (${escaped}) Tj ET`;
}

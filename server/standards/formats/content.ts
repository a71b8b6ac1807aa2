import { InputError } from "@/server/platform/errors";
import { isWindows1252 } from "./markup/decode";
import { findFormat } from "./registry";

interface Kind {
  /** Matched against the start of the file, a byte to a character. */
  start: RegExp;
  is: string;
  remedy: string;
  /** The formats whose readers take it, or explain it better. */
  formats?: string[];
}

const RENAME = "Give it the extension";
const OFFICE = ["docx", "xlsx", "reqif", "zip"];

const KINDS: Kind[] = [
  {
    start: /^version https:\/\/git-lfs\.github\.com\/spec\//,
    is: "a Git LFS pointer, and not the document",
    remedy: 'Fetch it with "git lfs pull".',
  },
  { start: /^\/annex\/objects\//, is: "a git-annex pointer", remedy: 'Fetch the document with "git annex get".' },
  { start: /^%PDF-\d/, is: "a PDF", remedy: `${RENAME} .pdf.`, formats: ["pdf"] },
  { start: /^\{\\rtf\d/, is: "in Rich Text Format", remedy: "Save it as .docx." },
  { start: /^%!PS/, is: "PostScript", remedy: "Convert it to PDF." },
  {
    start: /^\xd0\xcf\cQ\xe0\xa1\xb1/,
    is: "in the old binary format of Word or Excel",
    remedy: "Save it as .docx or .xlsx.",
    formats: OFFICE,
  },
  {
    start: /^PK[^]{28}mimetypeapplication\/vnd\.oasis\.opendocument/,
    is: "an OpenDocument file",
    remedy: "Save it as .docx or .xlsx.",
  },
  {
    start: /^PK\cC\cD/,
    is: "a zip archive, as Word and Excel files are",
    remedy: `${RENAME} .docx, .xlsx or .zip.`,
    formats: OFFICE,
  },
  // eslint-disable-next-line no-control-regex -- gzip's signature
  { start: /^\x1f\x8b/, is: "compressed with gzip", remedy: "Unpack it." },
  { start: /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, is: "an image", remedy: "Onus reads only text." },
  {
    start: /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])/i,
    is: "a web page",
    remedy: "If a download gave an error or sign-in page, fetch the raw file. Otherwise give it the extension .html.",
    formats: ["html", "xml"],
  },
];

const TEXT_FORMATS = /^(?:markdown|text|csv|asciidoc|rst)$/;

/** Refuses a file that is not what its name says, and says what it is. */
export function checkContent(bytes: Uint8Array, fileName: string): void {
  const format = findFormat(fileName)?.name ?? "text";
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  const kind = KINDS.find((each) => each.start.test(start));
  if (kind && !kind.formats?.includes(format)) {
    const title = /<title[^>]*>([^<]{1,120})</i.exec(start)?.[1]?.replace(/[^ -~]+/g, " ");
    const titled = title?.trim() ? `, titled "${title.trim()}"` : "";
    throw new InputError(`${fileName} is not what its name says: it is ${kind.is}${titled}. ${kind.remedy}`);
  }
  if (TEXT_FORMATS.test(format) && bytes.includes(0) && isWindows1252(bytes))
    throw new InputError(`${fileName} is binary, or UTF-16 without a byte order mark. Save it as UTF-8 text.`);
}

export function encodingWarnings(bytes: Uint8Array, fileName: string): string[] {
  return TEXT_FORMATS.test(findFormat(fileName)?.name ?? "text") && isWindows1252(bytes)
    ? [`${fileName} is not UTF-8, and was read as Windows-1252. If its letters look wrong, save it as UTF-8.`]
    : [];
}

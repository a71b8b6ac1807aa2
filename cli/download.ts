import { unescape } from "node:querystring";
import { InputError } from "@/server/platform/errors";
import { send, whyUnreachable } from "@/server/platform/http";
import { MEGABYTE } from "@/server/platform/read-file";
import { findFormat } from "@/server/standards/formats/registry";

const TIME_LIMIT_SECONDS = 120;
const EXTENSIONS = new Map([
  ["text/plain", ".txt"],
  ["text/markdown", ".md"],
  ["text/html", ".html"],
  ["application/xhtml+xml", ".xhtml"],
  ["text/xml", ".xml"],
  ["application/xml", ".xml"],
  ["application/rfc+xml", ".xml"],
  ["application/pdf", ".pdf"],
  ["text/asciidoc", ".adoc"],
  ["text/x-rst", ".rst"],
  ["text/csv", ".csv"],
  ["text/tab-separated-values", ".tsv"],
  ["application/msword", ".doc"],
  ["application/vnd.ms-excel", ".xls"],
  ["application/vnd.openxmlformats-officedocument.wordprocessingml.document", ".docx"],
  ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx"],
]);

export interface Download {
  fileName: string;
  bytes: Uint8Array;
}

export function isUrl(source: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(source);
}

/** For the command line only: the server never fetches an address that a browser gives it. */
export async function download(
  address: string,
  maxBytes: number,
  seconds: number = TIME_LIMIT_SECONDS,
): Promise<Download> {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("A standard's address must be a valid http or https URL.");
  // A query may hold a token, which has no place in a message.
  const shown = url.origin + url.pathname;
  if (url.username || url.password)
    throw new InputError(`The address of ${shown} holds a user name or password. Download the file, and add that.`);
  const tooLarge = new InputError(`${shown} is larger than the limit of ${Math.round(maxBytes / MEGABYTE)} MB.`);
  const finished = new AbortController();
  const timeLimit = AbortSignal.timeout(seconds * 1000);
  try {
    const response = await send(url, { signal: AbortSignal.any([timeLimit, finished.signal]) });
    if (!response.ok) throw new InputError(`${shown} answered ${`${response.status} ${response.statusText}`.trim()}.`);
    if (Number(response.headers.get("content-length")) > maxBytes) throw tooLarge;
    const fileName = fileNameOf(response, url, shown);
    const chunks: Uint8Array[] = [];
    let size = 0;
    const collect = (chunk: Uint8Array): void => {
      if ((size += chunk.length) > maxBytes) throw tooLarge;
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write: collect }));
    return { fileName, bytes: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (timeLimit.aborted)
      throw new InputError(`${shown} did not arrive within ${seconds} s. Download the file, and add that.`);
    throw new InputError(`${shown} could not be downloaded (${whyUnreachable(url, error)}).`);
  } finally {
    finished.abort();
  }
}

/** The name decides, because servers call Markdown and CSV plain text. */
function fileNameOf({ headers, url }: Response, asked: URL, shown: string): string {
  const type = headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
  const offered = /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(headers.get("content-disposition") ?? "")?.[1];
  const names = [offered ?? "", asked.pathname, new URL(url).pathname]
    .map(
      (path) =>
        unescape(path)
          .split(/[\\/]/)
          .findLast(Boolean)
          ?.replace(/\p{Cc}/gu, "") ?? "",
    )
    .filter(Boolean);
  for (const name of names) {
    const format = findFormat(name);
    if (!format) continue;
    if (type === "text/html" && format.name !== "html")
      throw new InputError(`${shown} answered with a web page, not with ${name}. Give the address of the raw file.`);
    return name;
  }
  const extension = EXTENSIONS.get(type);
  if (extension) return (names[0] ?? asked.hostname) + extension;
  throw new InputError(
    `Neither the name of ${shown} nor its content type (${type || "none"}) is of a supported format. Download it, and give it the right extension.`,
  );
}

import { InputError } from "@/server/platform/errors";
import type { ReaderOptions, Reading } from "./blocks";
import { readTree as readXhtml } from "./html/html";
import { readTree as readReqif } from "./lists/reqif";
import { parseXml } from "./markup/parse-xml";
import { readTree as readRfc } from "./xml2rfc/xml2rfc";

/** Many vocabularies share the extension, so the root element decides. */
export function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Reading {
  const root = parseXml(bytes, fileName);
  if (root.name === "rfc") return { ...readRfc(root, fileName, options), format: "xml2rfc" };
  if (root.name === "REQ-IF") return { ...readReqif(root, fileName, options), format: "reqif" };
  if (root.name === "html") return { ...readXhtml(root, fileName, options), format: "html" };
  throw new InputError(
    `${fileName} has the root element <${root.name}>. Onus reads XML whose root is <rfc>, <REQ-IF> or <html>.`,
  );
}

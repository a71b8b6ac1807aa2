import { SaxesParser } from "saxes";
import { InputError } from "@/server/platform/errors";
import { decodeDeclared } from "./decode";
import { Entities } from "./entities";
import { type Element, checkTreeSize, element } from "./tree";

const ENCODING = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)/;

export function parseXml(bytes: Uint8Array, fileName: string): Element {
  const declared = ENCODING.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[1];
  const source = decodeDeclared(bytes, declared, fileName).trim();
  if (!source) throw new InputError(`${fileName} is empty: it holds no text.`);

  const parser = new SaxesParser();
  const entities = new Entities(fileName);
  const open: Element[] = [];
  let root = element("", []);
  let elements = 0;
  let ended = false;

  // An RFC includes its bibliography entries from other files, and they state no requirement.
  const expand = (name: string): string =>
    entities.isExternal(name) && /^reference(?:s|group)$/.test(open.at(-1)?.name ?? "") ? "" : entities.expand(name);
  parser.ENTITIES = new Proxy({}, { get: (_, name) => expand(String(name)) });
  parser.on("doctype", (doctype) => entities.declare(doctype));
  parser.on("opentag", ({ name, attributes }) => {
    checkTreeSize(open.length, ++elements, fileName);
    const opened = element(localName(name), []);
    for (const [key, value] of Object.entries(attributes)) opened.attributes[localName(key)] = value;
    if (open.length === 0) root = opened;
    open.at(-1)?.children.push(opened);
    open.push(opened);
  });
  parser.on("closetag", () => void open.pop());
  parser.on("text", (text) => void open.at(-1)?.children.push(text));
  parser.on("cdata", (text) => void open.at(-1)?.children.push(text));
  parser.on("error", ({ message }) => {
    throw new InputError(
      ended && open.length > 0
        ? `${fileName} is truncated: it ends inside <${open.at(-1)?.name}>.`
        : `${fileName} is not well-formed XML, at line ${parser.line}: ${message.replace(/^\d+:\d+: /, "").slice(0, 200)}`,
    );
  });
  parser.write(source);
  ended = true;
  parser.close();
  return root;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

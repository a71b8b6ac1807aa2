import { posix } from "node:path";
import { InputError } from "@/server/platform/errors";
import { unzip } from "./archive";
import { parseXml } from "./markup/parse-xml";
import { type Element, childrenOf } from "./markup/tree";

export interface Part {
  root: Element;
  /** The part that this one links to by that id, or by that type of relationship ("styles"). */
  linked: (idOrType: string) => Part | undefined;
}

/** The main part of a Word or Excel file. */
export async function openOffice(bytes: Uint8Array, fileName: string, rootName: string, kind: string): Promise<Part> {
  const members = await unzip(bytes, fileName, /\.(?:xml|rels)$/i);
  const byPath = new Map([...members].map(([name, content]) => [`/${name.toLowerCase()}`, content]));
  const parse = (path: string): Element | undefined => {
    const content = byPath.get(path.toLowerCase());
    return content && parseXml(content, `${fileName} (${path.slice(1)})`);
  };
  const linksOf = (path: string): Part["linked"] => {
    const { dir, base } = posix.parse(path);
    const links = childrenOf(parse(posix.join(dir, "_rels", `${base}.rels`))).map((link) => link.attributes);
    return (idOrType) => {
      const link = links.find(({ Id, Type }) => Id === idOrType || Type?.endsWith(`/${idOrType}`));
      if (!link?.Target) return undefined;
      const target = posix.resolve(dir, link.Target);
      const root = parse(target);
      if (!root) throw new InputError(`${fileName} is damaged: it lacks ${target.slice(1)}.`);
      return { root, linked: (next) => linksOf(target)(next) };
    };
  };
  const main = linksOf("/")("officeDocument");
  if (main?.root.name !== rootName) throw new InputError(`${fileName} is a zip archive, but not ${kind}.`);
  return main;
}

/** A switch in Office markup is on by being there, unless its value says otherwise. */
export function isOn(property: Element | undefined): boolean {
  return property !== undefined && !/^(?:0|false|off)$/.test(property.attributes.val ?? "");
}

import { posix } from "node:path";
import { slugOf } from "@/server/standards/naming/anchors";
import type { Standard } from "@/server/standards/standard";
import type { BoundStandard } from "../config/config";

export const URL_START = /^[a-z][\w+.-]*:\/\//i;
const FORMAT = /\.(txt|html?|xml|md|markdown|pdf)$/i;

export function splitTarget(target: string): { document: string; anchor: string } {
  const [document = "", ...rest] = target.split("#");
  return { document, anchor: rest.join("#") };
}

/** Without its scheme, its format and any way up. */
function plainAddress(address: string): string {
  const path = posix.normalize(address.replace(URL_START, "").replaceAll("\\", "/"));
  return path
    .replace(/^(\.\.\/)+|^www\.|\/$/g, "")
    .replace(FORMAT, "")
    .toLowerCase();
}

function rfcOf(name: string): string | undefined {
  return /^rfc0*(\d+)$/.exec(slugOf(name))?.[1];
}

/**
 * The bound standard that a target's document is. The surest sign that any gives decides, and one that several give
 * decides nothing: `cited_as`, the file's path, an RFC's number, the id.
 */
export function standardCited(
  document: string,
  standards: readonly Standard[],
  bound: readonly BoundStandard[],
): Standard | undefined {
  const cited = plainAddress(document);
  const name = posix.basename(cited);
  const entryOf = ({ id }: Standard): BoundStandard | undefined =>
    bound.find((each) => each.id.toLowerCase() === id.toLowerCase());
  const pathOf = (standard: Standard): string => plainAddress(entryOf(standard)?.path ?? "#");
  const signs: ((standard: Standard) => boolean | undefined)[] = [
    (standard) => entryOf(standard)?.cited_as?.map(plainAddress).includes(cited),
    (standard) => pathOf(standard) === cited,
    (standard) => `/${pathOf(standard)}`.endsWith(`/${cited}`) || cited.endsWith(`/${pathOf(standard)}`),
    ({ id, document: { designation = id } }) => rfcOf(name) !== undefined && rfcOf(designation) === rfcOf(name),
    // Another file of the repository is another document, whatever its name.
    (standard) => (URL_START.test(document) || !entryOf(standard)?.path) && slugOf(standard.id) === slugOf(name),
  ];
  const [found, rival] = signs.map((sign) => standards.filter(sign)).find(({ length }) => length > 0) ?? [];
  return rival ? undefined : found;
}

import { keyOf } from "./columns";

/** A row's or an object's values, each after the name of its column. */
export type Values = readonly (readonly [string, string])[];

const NO = /^(?:false|no|n|0)$/i;
const YES = /^(?:true|yes|y|1|x)$/i;
const ENDED = "deleted|obsolete|withdrawn|rejected|retired|removed|cancell?ed|superseded|void|discarded";
const NO_REQUIREMENT =
  /^(?:info|information|informative|informational|non[- ]?normative|heading|title|comment|note|rationale|explanation|(?:non[- ]?|not an? )requirement)$/i;
const RULES: [RegExp, RegExp][] = [
  [/^(?:is )?(?:normative|active|in force)$|^is (?:a )?req(?:uirement)?$/, NO],
  [new RegExp(`^(?:reqif foreign |is )?(?:${ENDED}|informative)$`), YES],
  [
    /^(?:(?:req|requirement|object|review|approval|lifecycle) )?status$|^reqif foreign state$/,
    new RegExp(`^(?:${ENDED}|inactive)$`, "i"),
  ],
  [/^(?:(?:req|requirement|object|lifecycle) )?state$/, new RegExp(`^(?:${ENDED})$`, "i")],
  [/^(?:(?:ie )?object|artifact|artefact|item|work item) type$|^normative(?: informative)?$/, NO_REQUIREMENT],
];
/** Such a column may as well hold the type of a message, so it counts only if it calls some row a requirement. */
const TYPE = /^(?:(?:req|requirement) )?(?:type|kind|category|class|classification|status)$/;
const REQUIREMENT = /\b(?:req|requirement|normative|functional)\b/i;

/** For each row, why its own columns say that it requires nothing, or null. */
export function asidesOf(rows: readonly Values[]): (string | null)[] {
  const patterns = new Map<string, RegExp[]>();
  const types = new Set<string>();
  for (const [name, value] of rows.flat()) {
    if (!patterns.has(name)) {
      const key = keyOf(name);
      patterns.set(
        name,
        RULES.flatMap(([column, values]) => (column.test(key) ? values : [])),
      );
      if (TYPE.test(key)) types.add(name);
    }
    if (types.has(name) && REQUIREMENT.test(value) && !NO_REQUIREMENT.test(value)) {
      patterns.get(name)?.push(NO_REQUIREMENT);
      types.delete(name);
    }
  }
  return rows.map((values) => {
    const telling = values.find(([name, value]) => patterns.get(name)?.some((pattern) => pattern.test(value)));
    return telling ? `"${telling[0]}" is ${telling[1]}` : null;
  });
}

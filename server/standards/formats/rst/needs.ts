import type { Block } from "@/server/standards/formats/blocks";
import { flatten } from "@/server/standards/formats/markup/flatten";

const REQUIREMENT_TYPE = /req|^(?:spec|need|item)$/;
const BINDING = /\b(?:shall|must|should)\b/i;
/** These follow from requirements, even where they quote one. */
const OTHER_TYPE = /test|^(?:impl|person|team|release|hazard|assumption)/;
const WITHDRAWN = /^(?:deleted|obsolete|rejected|removed|withdrawn)$/i;

export interface Need {
  type: string;
  id: string;
  title: string;
  status: string;
  content: Block[];
}

export const isRequirementType = (type: string): boolean => REQUIREMENT_TYPE.test(type);

/** An object of sphinx-needs. A project names its own types, so one counts by its name or by its words. */
export function needBlocks({ type, id, title, status, content }: Need, depth: number): Block[] {
  const body = flatten(content.filter(({ kind }) => kind !== "code"));
  if (!isRequirementType(type) && (OTHER_TYPE.test(type) || !BINDING.test(`${title} ${body}`)))
    return [{ kind: "code", text: [`${type} ${id}: ${title}`, body].join("\n").trim(), depth }];
  const isTitleStatement = !body || (BINDING.test(title) && !BINDING.test(body));
  return [
    {
      kind: "table",
      header: ["Id", "Text", isTitleStatement ? "Description" : "Title"],
      rows: [isTitleStatement ? [id, title, body] : [id, body, title]],
      isList: true,
      rowAsides: [WITHDRAWN.test(status) ? `Its status is "${status}".` : null],
      depth,
    },
    ...content.filter(({ kind }) => kind === "code"),
  ];
}

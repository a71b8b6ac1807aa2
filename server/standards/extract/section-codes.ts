import { CODE } from "@/server/standards/label-shapes";
import { plainPunctuation } from "@/server/standards/text";
import { usedKeywords } from "./keywords";
import type { Unit } from "./units";

const OPENING_CODE = new RegExp(`^${CODE}(?=:? )`, "u");
const TRAILING_NUMBER = /\d[\d.]*$/;

/** The codes that number a section and label no statement: "V1.2 Injection" above the rows 1.2.1 and 1.2.2. */
export function sectionCodesOf(units: Unit[]): Set<string> {
  const codes = new Set<string>();
  const open: { level: number; code: string }[] = [];
  for (const { passage, level, row } of units) {
    if (passage.kind === "heading") {
      while ((open.at(-1)?.level ?? -1) >= level) open.pop();
      const code = OPENING_CODE.exec(plainPunctuation(passage.text))?.[0];
      if (code && usedKeywords(passage.text).length === 0) open.push({ level, code });
    } else if (row && open.length > 0) {
      const number = TRAILING_NUMBER.exec(row.cells[0]?.slice(0, 60) ?? "")?.[0];
      for (const { code } of open)
        if (row.isList || number?.startsWith(`${TRAILING_NUMBER.exec(code)?.[0]}.`)) codes.add(code);
    }
  }
  return codes;
}

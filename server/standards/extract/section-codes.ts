import type { Edition } from "@/server/standards/edition";
import { CODE } from "@/server/standards/label-shapes";
import { plainPunctuation } from "@/server/standards/text";
import { usedKeywords } from "./keywords";
import type { Unit } from "./units";

const OPENING_CODE = new RegExp(`^${CODE}(?=:? )`, "u");
const ANNEX = /^(?:annex|appendix) ([A-Z])\b/i;
const TRAILING_NUMBER = /\d[\d.]*$/;

/** The codes that number a section and label no statement: "V1.2 Injection" above the rows 1.2.1 and 1.2.2, or "B1.2" in annex B. */
export function sectionCodesOf(units: Unit[], edition: Edition): Set<string> {
  const codes = new Set<string>();
  const open: { level: number; code: string }[] = [];
  let annex: string | undefined;
  for (const { passage, level, row } of units) {
    if (passage.kind === "heading") {
      while ((open.at(-1)?.level ?? -1) >= level) open.pop();
      const code = OPENING_CODE.exec(plainPunctuation(passage.text))?.[0];
      annex = ANNEX.exec(passage.text)?.[1] ?? annex;
      if (!code || usedKeywords(passage.text).length > 0) continue;
      open.push({ level, code });
      const numbersAnnex = code.replace(TRAILING_NUMBER, "") === annex && passage.text[code.length] !== ":";
      if (edition.since(3, numbersAnnex, false)) codes.add(code);
    } else if (row && open.length > 0) {
      const number = TRAILING_NUMBER.exec(row.cells[0]?.slice(0, 60) ?? "")?.[0];
      for (const { code } of open)
        if (row.isList || number?.startsWith(`${TRAILING_NUMBER.exec(code)?.[0]}.`)) codes.add(code);
    }
  }
  return codes;
}

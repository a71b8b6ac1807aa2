import { plural } from "@/server/platform/words";
import { standardName } from "@/server/standards/provision-ref";
import type { Statement } from "./statement";

export function uncommittedClause({ uncommitted }: Statement["source"]): string {
  return uncommitted.length > 0
    ? `${plural(uncommitted.length, "file")} with uncommitted changes`
    : "no uncommitted changes";
}

export function licenceWarning({ standards }: Statement): string | null {
  const licensed = standards.filter(({ licence }) => licence !== "PUBLIC").map(standardName);
  if (licensed.length === 0) return null;
  return `This quotes ${licensed.join(", ")}, whose text is not marked as public. Mind the licence before you pass it on.`;
}

/** What a statement is of and what it comes to, for a terminal. */
export function statementLines({ source, standards, leftOut, runs }: Statement): string[] {
  const remarks = runs.flatMap((run) => run.remarks);
  const count = (kind: string, noun: string): string =>
    plural(remarks.filter((each) => each.kind === kind).length, noun);
  return [
    `It is of the tree ${source.tree}: ${source.commit ? `commit ${source.commit}` : "no commit"}, and ${uncommittedClause(source)}.`,
    ...standards.map(({ verdict, ...standard }) => `${standardName(standard)}: ${verdict}.`),
    ...(leftOut.length > 0 ? [`It leaves out ${leftOut.join(", ")}.`] : []),
    `It rests on ${plural(runs.length, "run")}, with ${count("reviewer.signed", "sign-off")} and ${count("reviewer.objected", "objection")}.`,
  ];
}

/** The same for a program: all but the rows and the sections. */
export function briefOf({ standards, ...rest }: Statement): object {
  return { ...rest, standards: standards.map((part) => ({ ...part, rows: undefined, sections: undefined })) };
}

import { isDeepStrictEqual } from "node:util";
import { localActor } from "@/server/audit/trail";
import { caught, InputError } from "@/server/platform/errors";
import { strengthsOf, totalsOf } from "../totals";
import { parseAddress } from "./address";
import { openCommit } from "./commit-side";
import { DIFFERENCES, type Cell, type Comparison, type OpenSide, type Row, type Side } from "./comparison";
import { pairCells } from "./pair-cells";
import { openProject } from "./project-side";
import { openRun } from "./run-side";

function open(text: string, actor: string): Promise<OpenSide> {
  const address = parseAddress(text);
  if (address.kind === "run") return openRun(address.id);
  return address.kind === "project"
    ? openProject(address.projectId, actor)
    : openCommit(address.projectId, address.ref, actor);
}

function onSide<T>(name: "A" | "B", work: Promise<T>): Promise<T> {
  return work.catch(
    caught(InputError, ({ message, code }) => Promise.reject(new InputError(`Side ${name}: ${message}`, code))),
  );
}

/** A side without a standard, such as a plain change, leaves the choice to the other. */
function standardsToCompare(a: OpenSide, b: OpenSide): string[] {
  const [ours = [], theirs = []] = [a, b].map(({ standards }) => standards.map(({ id }) => id));
  if (ours.length === 0 || theirs.length === 0) return [...ours, ...theirs];
  return ours.filter((id) => theirs.some((other) => other.toLowerCase() === id.toLowerCase()));
}

async function read(side: OpenSide, standardId: string | undefined): Promise<Side & { cells: Cell[] }> {
  const { standards } = side;
  const standard = standards.find(({ id }) => id.toLowerCase() === standardId?.toLowerCase()) ?? null;
  const found = await side.read(standard?.id);
  return { ...found, standard, standards, counts: totalsOf(found.cells).ALL, strengths: strengthsOf(found.cells).ALL };
}

function differencesFirst(rows: readonly Row[]): Row[] {
  const place = ({ a, b, difference }: Row): number =>
    2 * DIFFERENCES.indexOf(difference) + Number(a?.standing !== "VIOLATED" && b?.standing !== "VIOLATED");
  return rows.toSorted((one, other) => place(one) - place(other));
}

function filesOf({ subject: a }: Side, { subject: b }: Side): Comparison["files"] {
  if (a.kind !== "run" || b.kind !== "run") return null;
  const [ours, theirs] = [a, b].map(({ files }) => new Map(files.map((change) => [change.path, change])));
  return [...new Set([...a.files, ...b.files].map(({ path }) => path))].map((path) => {
    const pair = { a: ours?.get(path) ?? null, b: theirs?.get(path) ?? null };
    return { path, ...pair, same: isDeepStrictEqual(pair.a, pair.b) };
  });
}

/** Two runs, projects or commits, by their addresses. Where they do not share `standardId`, another is taken. */
export async function compare(
  asked: { a: string; b: string; standardId?: string },
  actor: string = localActor(),
): Promise<Comparison> {
  const [first, second] = [await onSide("A", open(asked.a, actor)), await onSide("B", open(asked.b, actor))];
  const choices = standardsToCompare(first, second);
  const standardId = choices.find((id) => id.toLowerCase() === asked.standardId?.toLowerCase()) ?? choices[0];
  const { cells: ours, ...a } = await onSide("A", read(first, standardId));
  const { cells: theirs, ...b } = await onSide("B", read(second, standardId));
  const rows = differencesFirst(await pairCells(ours, theirs));
  return { a, b, choices, standardId: standardId ?? null, rows, files: filesOf(a, b) };
}

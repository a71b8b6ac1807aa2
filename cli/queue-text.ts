import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import type { Position } from "@/server/engine/verdict/position";
import { joinLines } from "@/server/engine/verdict/report";
import { plural, spelledOut } from "@/server/platform/words";
import { isSuspected, type Item } from "@/server/runs/proposals/items";
import type { Queue } from "@/server/runs/proposals/read-proposal";
import { wordsInContext } from "@/server/standards/provision-ref";

/** Source is set off, so that it cannot pass for what Onus says of it. */
const quoted = (text: string): string => spelledOut(text).trimEnd().replace(/^/gm, "    | ");
const hunksOf = (diff: string): string => diff.slice(Math.max(0, diff.search(/^@@/m)));
const said = (text: string): string => joinLines([`  ${text}`]);

function standingOf({ applicability, status, strength }: Position): string {
  return applicability === "APPLICABLE" ? [status, strength].filter(Boolean).join(", ") : applicability;
}

function itemLines(item: Item): string[] {
  const { id, kind, provisions, waivers, tests, imports, checks, counterexamples, entries, needs } = item;
  return [
    joinLines([
      `${isSuspected(item) ? "SUSPECTED VIOLATION: " : ""}${id}${kind === "file" ? " (its diff is at the end)" : ""}`,
    ]),
    ...waivers.map(said),
    ...provisions.flatMap(({ label, text, context, before, proposed }) => [
      said(`${kind === "provision" ? "" : `${label}: `}${wordsInContext({ text, context })}`),
      ...(before ? [said(`Now: ${standingOf(before)}`)] : []),
      ...(proposed ? [said(`If accepted: ${standingOf(proposed)}`)] : []),
      ...(proposed?.weakenings ?? []).map((each) => said(`The change ${each}.`)),
    ]),
    ...tests.flatMap(({ name, state, source }) => [
      said(`Test ${name} (${state}${source ? `, ${source.file}:${source.line}` : ""})`),
      ...(source ? [quoted(source.diff ? hunksOf(source.diff) : source.text)] : []),
    ]),
    ...(imports.length > 0 ? [said("New imports"), quoted(imports.join("\n"))] : []),
    ...checks.flatMap(({ ending, message, control }) => [
      said(`The check ${ending}${control ? `, and ${control.ending}` : ""}.`),
      ...(message ? [quoted(message)] : []),
    ]),
    ...counterexamples.flatMap((each) => [
      said(`${each.outcome}: ${describeCounterexample(each)}.`),
      ...(each.place ? [quoted(hunksOf(each.place.diff))] : []),
    ]),
    ...entries.map(({ change, list, text }) => said(`${change === "add" ? "+" : "-"} ${list}: ${text}`)),
    ...(needs.length > 0 ? [said(`It needs ${needs.join(", ")}.`)] : []),
  ];
}

/** What `onus accept --list` prints. */
export function queueText({ items, diff }: Queue): string {
  return [
    `The proposal has ${plural(items.length, "item")}.`,
    ...items.map((item) => itemLines(item).join("\n")),
    ...(diff ? [`What else changes in the files\n${quoted(diff)}`] : []),
  ].join("\n\n");
}

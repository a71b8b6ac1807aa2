import { groupBy } from "@/server/platform/collections";
import { listSome, plural } from "@/server/platform/words";
import { effectSchema, RESULT_OF_EFFECT, type Effect, type GateChange, type GateDecision } from "./effects";
import { isSatisfied, type Position } from "./position";
import { joinLines } from "./report";

const MOST_CAUSES = 6;
const MOST_LABELS = 6;
const MOST_NOTES = 4;
const MESSAGE_LINES = 3;
const LINE_CHARACTERS = 200;

const NEXT_STEPS: Record<Effect, string> = {
  BROKEN: "Mend the source. If the test was wrong, change it too, and have that approved.",
  EXPIRED: "Meet the requirement and remove its deviation, or set a later day and have that approved.",
  REDEFINED: "The code and its tests changed together. Have a maintainer read the new tests, and approve.",
  DROPPED: "Put the evidence back, or bind the test by its new name. If it is meant to go, have that approved.",
  WAIVED: "Have a maintainer read the reason, and approve.",
  GAINED: "",
};

/** Changes of one effect that come down to the same thing. */
export interface Cause {
  effect: Effect;
  labels: string[];
  summary: string;
  /** What the failing test said. */
  message: string;
  nextStep: string;
}

/** The tree on which a change shows. */
export function tellingPosition({ effect, judged, proposed, rebuilt }: GateChange): Position | null {
  if (effect !== "BROKEN" && effect !== "REDEFINED") return proposed;
  return isSatisfied(judged) ? rebuilt : judged;
}

export function causeOf(change: GateChange): Omit<Cause, "labels"> {
  const [{ effect, before }, position] = [change, tellingPosition(change)];
  const because = (summary: string, message: string = ""): Omit<Cause, "labels"> => ({
    effect,
    summary,
    message,
    nextStep: NEXT_STEPS[effect],
  });
  if (effect === "GAINED") return because("now satisfied");
  if (!position) return because("the bound standards no longer have it");
  const { deviation, weakenings = [], failure, grounds, applicability } = position;
  if (effect === "EXPIRED") return because(`the deviation ended on ${deviation?.until}: ${deviation?.reason}`);
  if (effect === "WAIVED")
    return because(
      deviation
        ? `a deviation${deviation.until ? ` until ${deviation.until}` : ""}: ${deviation.reason}`
        : (grounds[0] ?? ""),
    );
  if (weakenings.length > 0) return because(`the change ${weakenings.join(", and ")}`);
  if (before?.deviation && !deviation)
    return because("the change removes its deviation, and it is still not shown to be met");
  if (failure) return because(failure.summary, failure.message);
  return because(
    applicability === "APPLICABLE" && grounds.length > 0 ? (grounds.at(-1) ?? "") : "no test is bound to it any more",
  );
}

/** Worst first, and among those the widest. */
export function causesOf(changes: readonly GateChange[]): Cause[] {
  const areMixed = new Set(changes.map(({ provision }) => provision.standard.id)).size > 1;
  const all = changes.map((change) => {
    const { standard, label } = change.provision;
    return { ...causeOf(change), label: areMixed ? `${standard.id} ${label}` : label };
  });
  // Checks that share a failing test share its message, whatever else they name.
  return [...groupBy(all, ({ effect, summary, message }) => `${effect} ${message || summary}`).values()]
    .flatMap(([first, ...others]) => (first ? { ...first, labels: [first, ...others].map(({ label }) => label) } : []))
    .sort(
      (a, b) =>
        effectSchema.options.indexOf(a.effect) - effectSchema.options.indexOf(b.effect) ||
        b.labels.length - a.labels.length,
    );
}

/** "WORSE: 2 broken, 1 gained" */
export function gateHeadline({ result, changes, approvedBy }: GateDecision): string {
  const counts = [...groupBy(changes, ({ effect }) => effect)].map(
    ([effect, all]) => `${all.length} ${effect.toLowerCase()}`,
  );
  const isApproved = result === "PASS" && changes.some(({ effect }) => RESULT_OF_EFFECT[effect] !== "PASS");
  return `${result.replace("_", " ")}: ${counts.join(", ") || "nothing got worse"}${isApproved ? `, approved by ${approvedBy}` : ""}`;
}

export function gateTotalsLine({ satisfied, violated, undecided, deviated }: GateDecision["totals"]): string {
  const debt = [
    violated > 0 && `${violated} violated`,
    undecided > 0 && `${undecided} not demonstrated`,
    deviated > 0 && plural(deviated, "deviation"),
  ].filter(Boolean);
  const all = plural(satisfied + violated + undecided + deviated, "applicable requirement");
  return `After this change, ${satisfied} of ${all} ${satisfied === 1 || all.startsWith("1 ") ? "is" : "are"} satisfied. ${debt.length > 0 ? `Debt: ${debt.join(", ")}.` : "No debt."}`;
}

/** The lines that say what went wrong. Failing those, its start, which names the test, and its end. */
export function briefMessage(message: string): string[] {
  const [first = "", ...others] = message.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
  const telling = others.filter((line) => /^E\s|\w*(Error|Exception)\b|panicked|\bwant|\bexpected|FAIL/.test(line));
  const rest = telling.length > 0 ? telling.slice(0, MESSAGE_LINES - 1) : others.slice(1 - MESSAGE_LINES);
  return [first, ...rest].filter(Boolean).map((line) => line.trim().slice(0, LINE_CHARACTERS).toWellFormed());
}

/** About a screen, however much has changed. */
export function gateReport(decision: GateDecision, base: string, notes: readonly string[]): string {
  const causes = causesOf(decision.changes);
  const [shown, rest] = [causes.slice(0, MOST_CAUSES), causes.slice(MOST_CAUSES)];
  const blocks = shown.flatMap(({ effect, labels, summary, message, nextStep }, index) => {
    const isOpen = decision.result !== "PASS" && nextStep !== "" && shown[index + 1]?.effect !== effect;
    return [
      "",
      `${effect}  ${listSome(labels, MOST_LABELS)}`,
      ...(effect === "GAINED"
        ? []
        : [`  ${summary.slice(0, 2 * LINE_CHARACTERS)}`, ...briefMessage(message).map((line) => `    ${line}`)]),
      ...(isOpen ? [`  Next: ${nextStep}`] : []),
    ];
  });
  const hidden = rest.flatMap(({ labels }) => labels);
  return joinLines([
    `GATE ${gateHeadline(decision)} (against ${base})`,
    ...blocks,
    ...(rest.length > 0
      ? [
          "",
          `${plural(rest.length, "more cause")} changed ${listSome(hidden, MOST_LABELS)}. --report and --json have them all.`,
        ]
      : []),
    "",
    ...notes.slice(0, MOST_NOTES).map((note) => `Note: ${note.slice(0, 2 * LINE_CHARACTERS)}`),
    ...(notes.length > MOST_NOTES ? [`And ${plural(notes.length - MOST_NOTES, "more note")}.`] : []),
    gateTotalsLine(decision.totals),
  ]);
}

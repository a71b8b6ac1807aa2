import type { ReactNode } from "react";
import { links } from "@/components/links";
import type { OpenProject } from "@/components/project/use-project";
import { TestNames } from "@/components/suite/test-name";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Link } from "@/components/ui/link";
import { APPLICABILITIES, GATE_EFFECTS } from "@/components/ui/vocabulary";
import { plural, spelledOut } from "@/server/platform/words";
import type { Binding } from "@/server/projects/config/bindings";
import {
  isDecisive,
  type Check,
  type Counterexample,
  type Declaration,
  type Deviation,
  type SymbolBinding,
} from "@/server/projects/config/config";
import { withoutPin } from "@/server/projects/config/pin";
import { deviationLimits, hasExpired } from "@/server/projects/matrix/expiry";
import { shortNames } from "@/server/projects/suites/short-names";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { labelKey } from "@/server/standards/standard";

export interface EntryRow {
  index: number;
  /** Follows "Edit" and "Remove". */
  name: string;
  /** What a filter looks through. */
  words: string;
  content: ReactNode;
  problem: string | undefined;
}

type Shown = Pick<EntryRow, "name" | "content">;

const HEAD = "flex flex-wrap items-center gap-x-2 gap-y-1 font-medium";
const DETAIL = "mt-0.5 text-xs text-muted";

/** A name that binds nothing is shown without a link. */
function Labels({ names, bound }: { names: string[]; bound: ProvisionRef[] }): ReactNode {
  return names.map((name, place) => {
    const provision = bound.find(({ label, instanceId }) => instanceId === name || labelKey(label) === labelKey(name));
    return (
      <span key={place}>
        {place > 0 && ", "}
        {provision ? (
          <Link href={links.provision(provision)} className="hover:underline">
            {provision.label}
          </Link>
        ) : (
          withoutPin(name)
        )}
      </span>
    );
  });
}

function declaration(
  { provision = "", section: pinned, standard, applicability, reason }: Declaration,
  bound: ProvisionRef[],
): Shown {
  const section = pinned && withoutPin(pinned);
  const facts = [standard, section && bound.length > 0 && plural(bound.length, "provision"), reason].filter(Boolean);
  return {
    name: `the declaration of ${section ? `section ${section}` : withoutPin(provision)}`,
    content: (
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <p className="min-w-24 font-medium">
          {section && bound[0] ? (
            <Link href={links.standard(bound[0].standard, { section })} className="hover:underline">
              Section {section}
            </Link>
          ) : (
            <Labels names={[section ? `Section ${section}` : provision]} bound={bound} />
          )}
        </p>
        <span className="flex w-28">
          <StatusBadge term={APPLICABILITIES[applicability]} />
        </span>
        {facts.length > 0 && <p className="text-xs text-muted">{facts.join(" · ")}</p>}
      </div>
    ),
  };
}

function check(entry: Check, bound: ProvisionRef[], short: ReadonlyMap<string, string>): Shown {
  const { id, standard, provisions, command, junit, inputs, enabled, control } = entry;
  const facts = [
    entry.suite ? `suite ${entry.suite}` : id,
    standard,
    inputs && plural(inputs.length, "input"),
    `a failure proves ${isDecisive(entry) ? "a violation" : "nothing"}`,
  ];
  return {
    name: `the check ${id}`,
    content: (
      <>
        <p className={HEAD}>
          <span>
            <Labels names={provisions} bound={bound} />
          </span>
          {!entry.suite && <Code className="font-normal">{command}</Code>}
          {junit && (
            <code className="text-xs font-normal">
              <TestNames names={junit.tests} short={short} most={2} />
            </code>
          )}
          {enabled === false && <Badge tone="warn">Disabled</Badge>}
          {control === false && <Badge tone="warn">Control off</Badge>}
        </p>
        <p className={DETAIL}>{facts.filter(Boolean).join(" · ")}</p>
      </>
    ),
  };
}

function symbol(entry: SymbolBinding, bound: ProvisionRef[]): Shown {
  const facts = [entry.standard, entry.files?.join(", ")].filter(Boolean);
  return {
    name: `the symbol of ${withoutPin(entry.provision)}`,
    content: (
      <>
        <p className={HEAD}>
          <Labels names={[entry.provision]} bound={bound} />
          {entry.symbol && <Code className="font-normal">{entry.symbol}</Code>}
        </p>
        {facts.length > 0 && <p className={DETAIL}>{facts.join(" · ")}</p>}
      </>
    ),
  };
}

function counterexample({ provision, standard, file, find, note }: Counterexample, bound: ProvisionRef[]): Shown {
  return {
    name: `the counterexample to ${withoutPin(provision)} in ${file}`,
    content: (
      <>
        <p className={HEAD}>
          <Labels names={[provision]} bound={bound} />
          <Code className="font-normal">{spelledOut(file)}</Code>
        </p>
        <p className={`${DETAIL} line-clamp-2`}>
          {spelledOut([standard, note || `Replaces ${find}`].filter(Boolean).join(" · "))}
        </p>
      </>
    ),
  };
}

function deviation(entry: Deviation, bound: ProvisionRef[]): Shown {
  return {
    name: `the deviation from ${withoutPin(entry.provision)}`,
    content: (
      <>
        <p className={HEAD}>
          <Labels names={[entry.provision]} bound={bound} />
          {hasExpired(entry) && <StatusBadge term={GATE_EFFECTS.EXPIRED} />}
        </p>
        <p className={DETAIL}>
          {spelledOut([entry.standard, entry.reason, deviationLimits(entry)].filter(Boolean).join(" · "))}
        </p>
      </>
    ),
  };
}

function wordsIn(value: unknown): string {
  if (typeof value === "string") return withoutPin(value);
  return typeof value === "object" && value !== null ? Object.values(value).map(wordsIn).join(" ") : "";
}

/** Entries with a problem come first, so that a long list cannot hide one. */
export function entryRows(
  { settings: { config, bindings, problems } }: OpenProject,
  kind: Binding["kind"],
): EntryRow[] {
  const bound = new Map(bindings.filter((each) => each.kind === kind).map((each) => [each.index, each.provisions]));
  const causes = new Map(problems.filter((each) => each.kind === kind).map((each) => [each.index, each.message]));
  const rowsOf = <Entry extends object>(
    entries: Entry[],
    show: (entry: Entry, bound: ProvisionRef[]) => Shown,
  ): EntryRow[] =>
    entries
      .map((entry, index) => ({
        ...show(entry, bound.get(index) ?? []),
        index,
        words: wordsIn(entry),
        problem: causes.get(index),
      }))
      .sort((a, b) => Number(causes.has(b.index)) - Number(causes.has(a.index)));
  switch (kind) {
    case "declaration":
      return rowsOf(config.normative_applicability, declaration);
    case "check": {
      const short = shortNames(config.normative_checks.flatMap(({ junit }) => junit?.tests ?? []));
      return rowsOf(config.normative_checks, (entry, provisions) => check(entry, provisions, short));
    }
    case "deviation":
      return rowsOf(config.normative_deviations ?? [], deviation);
    case "symbol":
      return rowsOf(config.normative_symbols, symbol);
    case "counterexample":
      return rowsOf(config.normative_counterexamples ?? [], counterexample);
  }
}

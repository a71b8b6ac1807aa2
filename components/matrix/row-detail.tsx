"use client";

import type { ReactNode } from "react";
import { CounterexampleItem } from "@/components/counterexample/counterexample-item";
import { links } from "@/components/links";
import { DeviationNote } from "@/components/project/entries/deviation-note";
import type { FormTarget } from "@/components/project/entries/entry-form";
import { TestName } from "@/components/suite/test-name";
import { Button, ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Prose } from "@/components/ui/prose";
import { RelativeTime } from "@/components/ui/time";
import { STATUSES, STRENGTHS } from "@/components/ui/vocabulary";
import { listSome } from "@/server/platform/words";
import type { AnnotationPlace } from "@/server/projects/config/bindings";
import type { Judged, Matrix, MatrixRow } from "@/server/projects/matrix/matrix";
import { useFilterQuery } from "./filters";

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </>
  );
}

function Finding({
  name,
  judged: { runId, at, status, strength, grounds },
}: {
  name: string;
  judged: Judged;
}): ReactNode {
  return (
    <Fact name={name}>
      {STATUSES[status].word}
      {strength && ` (${STRENGTHS[strength].word.toLowerCase()})`}, <RelativeTime at={at} />, in{" "}
      <Link href={links.run(runId)} className="text-accent underline">
        run {runId}
      </Link>
      {grounds.map((ground, index) => (
        <p key={index} className="text-xs text-muted">
          <Prose>{ground}</Prose>
        </p>
      ))}
    </Fact>
  );
}

export interface RowProps {
  matrix: Matrix;
  row: MatrixRow;
  openForm: (target: FormTarget) => void;
}

type Shown = Omit<RowProps, "openForm">;

const placeOf = ({ file, line }: AnnotationPlace): string => `${file}:${line}`;

/** To its Provision screen, which then steps through the rows that the filters let by. */
export function useProvisionLink({ matrix: { project, standard }, row }: Shown): string {
  return links.projectProvision(project.id, { provision: row.name, standard: standard.id, ...useFilterQuery() });
}

export function RowFacts({ row }: Pick<RowProps, "row">): ReactNode {
  return (
    <dl className="grid gap-x-4 gap-y-1.5 sm:grid-cols-[6rem_1fr]">
      <Fact name="Applicability">
        <p className="first-letter:uppercase">{row.reason}</p>
      </Fact>
      {row.deviation && (
        <Fact name="Deviation">
          <DeviationNote terms={row.deviation.entry} />
          {row.deviation.annotation && (
            <p className="text-xs text-muted">An annotation says so, at {placeOf(row.deviation.annotation)}.</p>
          )}
        </Fact>
      )}
      {row.checks.map(({ entry }) => (
        <Fact key={entry.id} name="Check">
          {(entry.junit?.tests ?? [entry.id]).map((name) => (
            <p key={name}>
              <TestName name={name} />
            </p>
          ))}
          <code className="text-xs text-muted">{entry.command}</code>
        </Fact>
      ))}
      {row.citations.length > 0 && <Fact name="Cited at">{listSome(row.citations.map(placeOf))}</Fact>}
      {row.current && <Finding name="Now" judged={row.current} />}
      {row.strength && <Fact name="Strength">{STRENGTHS[row.strength].meaning}</Fact>}
      {row.earlier && <Finding name="Earlier" judged={row.earlier} />}
      {row.current?.nextStep && <Fact name="Next step">{row.current.nextStep.text}</Fact>}
    </dl>
  );
}

export function RowCounterexamples({ matrix: { project, standard }, row }: Shown): ReactNode {
  const at = { provision: row.name, standard: standard.id };
  return row.counterexamples.map(({ index, entry }) => (
    <CounterexampleItem
      key={index}
      edit={entry}
      result={row.current?.counterexamples.find((each) => each.index === index)}
      action={
        <Link href={links.counterexample(project.id, { ...at, index })} className="link shrink-0 text-xs leading-5">
          Open in the editor
        </Link>
      }
    />
  ));
}

export function RowActions({
  matrix: { project, standard },
  row,
  openForm,
  children,
}: RowProps & { children?: ReactNode }): ReactNode {
  const at = { provision: row.name, standard: standard.id };
  return (
    <div className="flex flex-wrap gap-2">
      {children}
      <ButtonLink size="sm" href={links.counterexample(project.id, at)}>
        Write a counterexample
      </ButtonLink>
      <Button needs="admin" size="sm" onClick={() => openForm({ kind: "check", ...at })}>
        Bind a check
      </Button>
      <Button needs="admin" size="sm" onClick={() => openForm({ kind: "symbol", index: row.symbols[0]?.index, ...at })}>
        {row.symbols.length > 0 ? "Edit the symbol" : "Bind a symbol"}
      </Button>
      {row.applicability !== "NOT_APPLICABLE" && !row.deviation?.annotation && (
        <Button
          needs="admin"
          size="sm"
          onClick={() => openForm({ kind: "deviation", index: row.deviation?.index, ...at })}
        >
          {row.deviation ? "Edit the deviation" : "Record a deviation"}
        </Button>
      )}
      <ButtonLink size="sm" variant="ghost" href={links.provision({ standard, instanceId: row.instanceId })}>
        Read in the standard
      </ButtonLink>
    </div>
  );
}

export function RowDetail(props: RowProps): ReactNode {
  return (
    <div className="col-span-full mt-2 flex flex-col gap-3 rounded-md bg-subtle p-3">
      <RowFacts {...props} />
      <RowCounterexamples {...props} />
      <RowActions {...props}>
        <ButtonLink size="sm" href={useProvisionLink(props)}>
          Open its tests
        </ButtonLink>
      </RowActions>
    </div>
  );
}

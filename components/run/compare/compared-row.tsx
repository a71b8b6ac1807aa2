import type { ReactNode } from "react";
import { links } from "@/components/links";
import { STANDING_TERMS } from "@/components/matrix/terms";
import { ProvisionContext } from "@/components/standard/provision-context";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { APPLICABILITIES, MODALITIES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { Cell, Comparison, Row, Subject } from "@/server/projects/matrix/compare/comparison";
import { DIFFERENCE_TERMS, SIDES, type SideKey } from "./terms";

const ENTRIES = { CITED: "Cited", ADDED: "Added by closure", REGRESSION: "Regression outside the packet" };

/** A project's Provision screen is of its checkout, so a commit leads to the run that judged it. */
function destinationOf(subject: Subject, { standard, instanceId, runId }: Cell): string | null {
  if (subject.kind === "project")
    return links.projectProvision(subject.project.id, { provision: instanceId, standard: standard.id });
  return runId && links.run(runId, { provision: instanceId });
}

function Standing({ side, subject, row }: { side: SideKey; subject: Subject; row: Row }): ReactNode {
  const [cell, name] = [row[side], side.toUpperCase()];
  const href = cell && destinationOf(subject, cell);
  const badge = cell && <StatusBadge term={STANDING_TERMS[cell.standing]} />;
  return (
    <div className="flex flex-wrap content-start items-center gap-1.5 text-xs text-muted">
      <span className="py-1 font-medium">{name}</span>
      {href ? (
        <Link href={href} className="flex min-h-6 items-center hover:underline">
          {badge}
          <span className="sr-only">
            {" "}
            in {name}: {cell.label}
          </span>
        </Link>
      ) : (
        badge
      )}
      <StrengthBadge strength={cell?.strength} />
      {cell?.isUnresolved && <StatusBadge term={APPLICABILITIES.UNRESOLVED} />}
      {cell?.entry && ENTRIES[cell.entry]}
      {!cell && (subject.kind === "run" ? "Not in the packet" : "Not in its standard")}
      {side === "b" && row.a && cell && row.a.label !== cell.label && <span>as {cell.label}</span>}
      {row.reworded && <p className="w-full text-sm wrap-anywhere text-ink">{spelledOut(cell?.text ?? "")}</p>}
    </div>
  );
}

export function ComparedRow({ row, comparison }: { row: Row; comparison: Comparison }): ReactNode {
  const either = row.a ?? row.b;
  if (!either) return null;
  return (
    <li aria-label={either.label} className="grid gap-x-6 gap-y-1.5 px-4 py-2.5 md:grid-cols-[2fr_1fr_1fr]">
      <div className="min-w-0 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">
          <Link href={links.provision(either)} className="py-0.5 font-medium hover:text-accent hover:underline">
            {either.label}
          </Link>
          <span className="text-xs text-muted">{MODALITIES[either.modality].word}</span>
          {row.reworded ? (
            <Badge tone="accent">Reworded</Badge>
          ) : (
            row.difference !== "SAME" && <StatusBadge term={DIFFERENCE_TERMS[row.difference]} />
          )}
        </div>
        <ProvisionContext provision={either} brief />
        {!row.reworded && <p className="line-clamp-2 text-xs text-muted">{spelledOut(either.text)}</p>}
      </div>
      {SIDES.map((side) => (
        <Standing key={side} side={side} subject={comparison[side].subject} row={row} />
      ))}
    </li>
  );
}

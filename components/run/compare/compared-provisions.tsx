import type { ReactNode } from "react";
import { ProvisionContext } from "@/components/standard/provision-context";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { APPLICABILITIES, STATUSES } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { Pair, ComparedProvision } from "@/server/runs/compare-runs";

function Side({
  name,
  standing,
  worded,
}: {
  name: string;
  standing: ComparedProvision | null;
  worded: boolean;
}): ReactNode {
  return (
    <div className="flex flex-wrap content-start items-center gap-1.5 text-xs text-muted">
      <span className="font-medium">{name}</span>
      {standing?.status && <StatusBadge term={STATUSES[standing.status]} />}
      <StrengthBadge strength={standing?.strength} />
      {standing?.applicability && <StatusBadge term={APPLICABILITIES[standing.applicability]} />}
      {standing
        ? { CITED: "Cited", ADDED: "Added by closure", REGRESSION: "Regression outside the packet" }[standing.entry]
        : "Not in the packet"}
      {worded && <p className="w-full text-sm wrap-anywhere text-ink">{spelledOut(standing?.text ?? "")}</p>}
    </div>
  );
}

function Row({ pair: { a, b, same } }: { pair: Pair<ComparedProvision> }): ReactNode {
  const either = a ?? b;
  const reworded = a !== null && b !== null && a.text !== b.text;
  return (
    <li aria-label={either?.provision.label} className="grid gap-x-6 gap-y-1.5 px-4 py-2.5 md:grid-cols-3">
      <div className="min-w-0 wrap-anywhere">
        <span className="mr-2 font-medium">{either?.provision.label}</span>
        {!same && <Badge tone="accent">{reworded ? "Reworded" : "Differs"}</Badge>}
        <ProvisionContext provision={either} brief />
        {!reworded && <p className="line-clamp-2 text-xs text-muted">{spelledOut(either?.text ?? "")}</p>}
      </div>
      <Side name="A" standing={a} worded={reworded} />
      <Side name="B" standing={b} worded={reworded} />
    </li>
  );
}

/** Those that differ come first. */
export function ComparedProvisions({ pairs }: { pairs: Pair<ComparedProvision>[] }): ReactNode {
  const different = pairs.filter(({ same }) => !same);
  return (
    <Panel title="Packet and statuses" description={`Provisions that differ: ${different.length} of ${pairs.length}.`}>
      <LongList
        items={[...different, ...pairs.filter(({ same }) => same)]}
        first={50}
        empty="Neither run has a packet."
      >
        {(pair) => <Row key={pair.key} pair={pair} />}
      </LongList>
    </Panel>
  );
}

import { Handle, Position, type NodeProps } from "@xyflow/react";
import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { StatusIcon } from "@/components/ui/badge";
import { TONES } from "@/components/ui/tone";
import { modalityTerm, STRENGTHS } from "@/components/ui/vocabulary";
import { wordsInContext } from "@/server/standards/provision-ref";
import { standingOf, type Member } from "../members";
import { openProvision } from "../selection";
import { SIZES, type BoxNode, type StopNode } from "./layout";

function Handles(): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}

function Tile({ member }: { member: Member }): ReactNode {
  const { provision, constraint, finding } = member;
  const term = standingOf(member);
  const tone = TONES[term.tone];
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      title={wordsInContext(provision)}
      style={{ height: SIZES.tile.height }}
      className={clsx(
        "pointer-events-auto flex min-w-0 items-center gap-2 rounded-md border px-2.5 text-left hover:border-accent",
        tone.fill,
        tone.border,
      )}
      onClick={() => openProvision(provision)}
    >
      <StatusIcon term={term} />
      <span className="min-w-0">
        <span className="block truncate font-medium text-ink">{provision.label}</span>{" "}
        <span className={clsx("block truncate text-xs", tone.text)}>
          {term.word} · {modalityTerm(provision.modality, constraint?.negated).word}
        </span>
      </span>
      {finding?.strength && (
        <span
          role="img"
          aria-label={STRENGTHS[finding.strength].word}
          title={`${STRENGTHS[finding.strength].word}. ${STRENGTHS[finding.strength].meaning}`}
          className="ml-auto"
        >
          <StatusIcon term={STRENGTHS[finding.strength]} size={14} />
        </span>
      )}
    </button>
  );
}

export function BoxView({ data: { title, members, columns } }: NodeProps<BoxNode>): ReactNode {
  return (
    <div className="size-full rounded-lg bg-surface ring ring-line-strong" style={{ padding: SIZES.padding }}>
      <p className="truncate px-0.5 text-xs text-muted" style={{ height: SIZES.title }}>
        {title}
        {members.length > 1 && ` · ${members.length}`}
      </p>
      <div className="grid" style={{ gap: SIZES.gap, gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}>
        {members.map((member) => (
          <Tile key={member.provision.instanceId} member={member} />
        ))}
      </div>
      <Handles />
    </div>
  );
}

export function StopView({ data: { title, detail } }: NodeProps<StopNode>): ReactNode {
  return (
    <div className="flex size-full items-center gap-2.5 rounded-lg border border-dashed border-warn bg-warn-soft px-3">
      <TriangleAlert aria-hidden size={16} className="shrink-0 text-warn" />
      <div>
        <p className="font-medium text-ink">{title}</p>
        <p className="text-xs text-warn">{detail}</p>
      </div>
      <Handles />
    </div>
  );
}

import { CircleDashed, Link2, Link2Off, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import type { Term } from "@/components/ui/vocabulary";
import type { ChainReading } from "@/server/audit/chain";
import { plural } from "@/server/platform/words";

/** The first event that must not be shown, if there is one. */
export function faultOf(chain: ChainReading): number | undefined {
  return chain.intact === false ? chain.faultAt : undefined;
}

export function chainTerm(chain: ChainReading): Term {
  if (chain.intact === null) return { word: "Chain not checked yet", tone: "neutral", icon: CircleDashed };
  if (!chain.intact) return { word: `Chain broken at event ${chain.faultAt}`, tone: "bad", icon: Link2Off };
  return chain.sealed
    ? { word: "Chain intact and sealed", tone: "good", icon: Lock }
    : { word: "Chain intact", tone: "good", icon: Link2 };
}

/** `noun` says what the chain's events are. */
export function ChainSummary({ chain, noun }: { chain: ChainReading; noun: string }): ReactNode {
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-xs text-muted">
      <StatusBadge term={chainTerm(chain)} />
      {plural(chain.length, noun)}
      {chain.intact && chain.length > 0 && (
        <span className="flex items-center gap-1">
          with the head <code>{chain.head.slice(0, 12)}</code>
          <CopyButton label="Copy the head's hash" text={chain.head} />
        </span>
      )}
    </div>
  );
}

export function BrokenChainNotice({ chain }: { chain: ChainReading }): ReactNode {
  if (chain.intact !== false) return null;
  return (
    <Notice tone="bad" title="The audit trail has been altered">
      Event {chain.faultAt} fails its check: {chain.fault}. Nothing from that event on is shown or relied upon. Restore
      the database from a backup.
    </Notice>
  );
}

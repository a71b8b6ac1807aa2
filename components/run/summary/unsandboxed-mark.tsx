import { ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { RunRecord } from "@/server/audit/run-record";

export function UnsandboxedMark({ record: { epochs } }: { record: RunRecord }): ReactNode {
  const ran = epochs.flatMap(({ commands, checks }) => [...commands, ...checks.flatMap(({ run }) => run ?? [])]);
  if (ran.every(({ sandboxed }) => sandboxed)) return null;
  return (
    <Link href={links.settings} title="Its commands ran with the server's own rights" className="flex">
      <StatusBadge term={{ word: "Unsandboxed", tone: "warn", icon: ShieldOff }} />
    </Link>
  );
}

import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Link } from "@/components/ui/link";
import type { Gap } from "@/server/engine/packet/packet";

/** Follows a gap's next step, where the extraction report is the place for it. */
export function SettleLink({ at }: { at: Gap["settleAt"] }): ReactNode {
  if (!at) return null;
  return (
    <Link href={links.standard(at.standard, { tab: "report", section: at.section })} className="link ml-1">
      Settle section {at.section}
    </Link>
  );
}

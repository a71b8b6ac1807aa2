"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";

interface RetiredNoticeProps {
  standard: StandardRef;
  className?: string;
  /** For a project that binds it. */
  onSwitch?: (to: StandardRef) => void;
}

/** Renders nothing for a standard that is listed. */
export function RetiredNotice({ standard, className, onSwitch }: RetiredNoticeProps): ReactNode {
  const retired = useQuery(useTRPC().standards.retired.queryOptions()).data;
  const retirement = retired?.find((each) => isSameStandard(each, standard));
  if (!retirement) return null;
  const { renamedTo } = retirement;
  if (!renamedTo) {
    return (
      <Notice className={className}>
        This standard was removed. Its text is kept for the runs and projects that used it; upload the same file to list
        it again.
      </Notice>
    );
  }
  const action = onSwitch && (
    <Button needs="admin" size="sm" onClick={() => onSwitch(renamedTo)}>
      Use the new name
    </Button>
  );
  return (
    <Notice className={className} action={action}>
      This standard is now{" "}
      <Link href={links.standard(renamedTo)} className="link">
        {standardName(renamedTo)}
      </Link>
      . The old name still works, but does not get the corrections that are made under the new one.
    </Notice>
  );
}

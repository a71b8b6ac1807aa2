"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { LICENCES } from "@/components/settings/licences";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { StandardRef } from "@/server/standards/provision-ref";

export function LicenceMark({ standard }: { standard: StandardRef }): ReactNode {
  const terms = useQuery(useTRPC().settings.terms.queryOptions()).data?.find(
    ({ id, revision }) => id === standard.id && revision === standard.revision,
  );
  if (!terms) return null;
  return (
    <Link href={links.settings} title="Its licence and consents are in Settings" className="flex py-1">
      <StatusBadge term={LICENCES[terms.licence]} />
    </Link>
  );
}

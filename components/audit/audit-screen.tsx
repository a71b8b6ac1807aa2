import type { ReactNode } from "react";
import { Page, PageHeader } from "@/components/ui/page";
import { Trail } from "./trail";

export function AuditScreen(): ReactNode {
  return (
    <Page>
      <PageHeader
        title="Audit"
        description="Every change to standards, projects and settings, with the start, verdict and end of each run. Newest first."
      />
      <Trail />
    </Page>
  );
}

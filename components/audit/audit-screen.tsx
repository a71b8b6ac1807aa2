import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { Trail } from "./trail";

export function AuditScreen(): ReactNode {
  return (
    <Page>
      <PageHeader
        title="Audit"
        description="Every change to standards, projects and settings, with the start, verdict, end and reviews of each run. Newest first."
        actions={
          <ButtonLink href={links.openExport}>
            <FolderOpen aria-hidden size={14} />
            Open an export
          </ButtonLink>
        }
      />
      <Trail />
    </Page>
  );
}

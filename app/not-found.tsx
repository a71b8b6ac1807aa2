import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";

export default function NotFound(): ReactNode {
  return (
    <Page>
      <PageHeader title="There is no such page" description="The link may be mistyped or cut short." />
      <ButtonLink href={links.overview} className="self-start">
        Go to the overview
      </ButtonLink>
    </Page>
  );
}

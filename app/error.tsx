"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";

export default function ErrorPage({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return (
    <Page>
      <PageHeader title="This page could not be shown" description="Runs carry on, and nothing stored has changed." />
      <ErrorNotice error={error} />
      <Button onClick={reset} className="self-start">
        Try again
      </Button>
    </Page>
  );
}

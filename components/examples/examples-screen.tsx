"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Page, PageHeader } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { ExampleList } from "./example-list";

export function ExamplesScreen(): ReactNode {
  const examples = useQuery(useTRPC().examples.list.queryOptions());
  return (
    <Page>
      <PageHeader
        title="Examples"
        description="Small projects with a standard of their own. Each scenario is a real run, on a copy in Onus's data folder."
      />
      <Loaded query={examples} rows={6}>
        {(list) => <ExampleList examples={list} />}
      </Loaded>
    </Page>
  );
}

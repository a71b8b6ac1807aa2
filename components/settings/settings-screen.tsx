"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AccountPanels } from "@/components/account/account-panels";
import { KeyPanel } from "@/components/audit/key-panel";
import { useTRPC } from "@/components/trpc";
import { Page, PageHeader } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { AgentsPanel } from "./agents-panel";
import { LicencesPanel } from "./licences-panel";
import { ModelPanel } from "./model-panel";
import { SandboxPanel } from "./sandbox-panel";

export function SettingsScreen(): ReactNode {
  const query = useQuery(useTRPC().settings.get.queryOptions());
  return (
    <Page>
      <PageHeader title="Settings" description="What this server can put to work on a run, and what it may send." />
      <Loaded query={query} rows={6}>
        {(capabilities) => (
          <>
            <ModelPanel state={capabilities} />
            <div className="grid gap-5 lg:grid-cols-2">
              <SandboxPanel sandbox={capabilities.sandbox} checking={query.isFetching} onCheck={query.refetch} />
              <AgentsPanel agents={capabilities.agents} />
            </div>
            <LicencesPanel model={capabilities.model} />
            <KeyPanel />
          </>
        )}
      </Loaded>
      <AccountPanels />
    </Page>
  );
}

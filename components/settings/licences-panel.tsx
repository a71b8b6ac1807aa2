"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { ModelIdentity } from "@/server/platform/model/records";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { Terms } from "@/server/standards/store/consent";
import { ConsentButton } from "./consent-button";
import { LicenceButton } from "./licence-button";
import { LICENCES } from "./licences";
import { useTermsRefresh } from "./use-terms-refresh";

function reachOf({ licence, consents }: Terms): string {
  if (licence === "PUBLIC") return "Its text may go to any model.";
  return consents.length > 0
    ? "Its text may go to a model on this machine, and where consent was given."
    : "Its text may go only to a model on this machine.";
}

function TermsRow({ standard, model }: { standard: StandardRef & Terms; model: ModelIdentity | null }): ReactNode {
  const { id, revision, licence, consents } = standard;
  const withdraw = useMutation(useTRPC().settings.withdrawConsent.mutationOptions(useTermsRefresh()));
  const asks = model && !model.local && licence === "LICENSED";
  return (
    <li aria-label={`${id} ${revision}`} className="flex flex-col gap-2 px-4 py-2.5 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex flex-wrap items-center gap-2">
            <Link href={links.standard(standard)} className="font-medium hover:text-accent hover:underline">
              {id} {revision}
            </Link>
            <StatusBadge term={LICENCES[licence]} />
          </div>
          <p className="mt-0.5 text-xs text-muted">{reachOf(standard)}</p>
        </div>
        {asks && !consents.some(({ endpoint }) => endpoint === model.endpoint) && (
          <ConsentButton standard={standard} endpoint={model.endpoint} />
        )}
        <LicenceButton standard={standard} />
      </div>
      {consents.map(({ endpoint, actor, at }) => (
        <div key={endpoint} className="flex flex-wrap items-center gap-2 rounded-md bg-subtle px-3 py-1.5">
          <p className="min-w-0 flex-1 basis-56">
            {actor} consented <RelativeTime at={at} /> to sending it to {endpoint}.
          </p>
          <Button
            needs="admin"
            size="sm"
            aria-label={`Withdraw consent for ${endpoint}`}
            busy={withdraw.isPending && withdraw.variables.endpoint === endpoint}
            onClick={() => withdraw.mutate({ id, revision, endpoint })}
          >
            Withdraw
          </Button>
        </div>
      ))}
      <ErrorNotice error={withdraw.error} />
    </li>
  );
}

export function LicencesPanel({ model }: { model: ModelIdentity | null }): ReactNode {
  const query = useQuery(useTRPC().settings.terms.queryOptions());
  return (
    <Panel
      title="Licences and consent"
      count={query.data?.length}
      description="A licensed standard's text goes to a model beyond this machine only with your consent."
    >
      <Loaded query={query}>
        {(standards) => (
          <LongList items={standards} first={20} empty="No standard has been added yet.">
            {(standard) => <TermsRow key={links.standard(standard)} standard={standard} model={model} />}
          </LongList>
        )}
      </Loaded>
    </Panel>
  );
}

"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { Token } from "@/server/accounts/tokens";
import { NewTokenDialog } from "./new-token-dialog";
import { ROLE_TERMS } from "./role-field";

function TokenRow({ token, onRevoked }: { token: Token; onRevoked: () => unknown }): ReactNode {
  const { id, name, role, email, lastUsedAt, expiresAt } = token;
  const [asking, setAsking] = useState(false);
  const revoke = useMutation(useTRPC().tokens.revoke.mutationOptions({ onSuccess: onRevoked }));
  return (
    <li aria-label={name} className="flex items-center gap-2 px-4 py-2">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-2">
          <span className="font-medium">{name}</span>
          <Badge>{ROLE_TERMS[role].label}</Badge>
        </div>
        <p className="mt-0.5 text-xs text-muted">
          {email} ·{" "}
          {lastUsedAt ? (
            <>
              last used <RelativeTime at={lastUsedAt} />
            </>
          ) : (
            "never used"
          )}{" "}
          ·{" "}
          {expiresAt
            ? `good until ${new Date(expiresAt).toLocaleDateString("en", { dateStyle: "medium" })}`
            : "never expires"}
        </p>
      </div>
      <Button size="sm" variant="ghost" onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <FormDialog
          title={`Revoke ${name}?`}
          description="Whatever uses this token is refused from now on."
          submitLabel="Revoke token"
          danger
          busy={revoke.isPending}
          error={revoke.error}
          onSubmit={() => revoke.mutate({ id })}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}

export function TokensPanel(): ReactNode {
  const query = useQuery(useTRPC().tokens.list.queryOptions());
  const [making, setMaking] = useState(false);
  const refresh = (): unknown => query.refetch();
  return (
    <Panel
      title="API tokens"
      count={query.data?.length}
      description={
        <>
          A script sends one as <Code>Authorization: Bearer …</Code>
        </>
      }
      actions={
        <Button size="sm" icon={Plus} onClick={() => setMaking(true)}>
          Make a token
        </Button>
      }
    >
      <Loaded query={query}>
        {(tokens) => (
          <LongList items={tokens} first={20} empty="There are no tokens.">
            {(token) => <TokenRow key={token.id} token={token} onRevoked={refresh} />}
          </LongList>
        )}
      </Loaded>
      {making && <NewTokenDialog onMade={refresh} onClose={() => setMaking(false)} />}
    </Panel>
  );
}

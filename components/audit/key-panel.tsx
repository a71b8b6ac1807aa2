"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { CopyButton } from "@/components/ui/copy-button";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { TextBlock } from "@/components/ui/text-block";

export function KeyPanel(): ReactNode {
  const query = useQuery(useTRPC().audit.key.queryOptions());
  return (
    <Panel
      title="Public key"
      description="This installation signs each trail. Give this key to whoever must check that an export is yours."
      actions={query.data && <CopyButton showLabel label="Copy the key" text={query.data.pem} />}
    >
      <Loaded query={query}>
        {({ pem, keyId }) => (
          <>
            <TextBlock label="The key in PEM form" className="px-4">
              {pem}
            </TextBlock>
            <p className="border-t px-4 py-2 text-xs wrap-anywhere text-muted">
              Ed25519 · <code>{keyId}</code>
            </p>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

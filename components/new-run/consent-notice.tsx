import type { ReactNode } from "react";
import { ConsentButton } from "@/components/settings/consent-button";
import { Notice } from "@/components/ui/notice";
import type { StandardRef } from "@/server/standards/provision-ref";

export function ConsentNotice({ standard, endpoint }: { standard: StandardRef; endpoint: string }): ReactNode {
  return (
    <Notice tone="warn" title={`${standard.id} ${standard.revision} needs your consent`}>
      <p className="mb-2">
        It is licensed, and its text would be sent to {endpoint}. Give consent, or keep the model out of this run.
      </p>
      <ConsentButton standard={standard} endpoint={endpoint} />
    </Notice>
  );
}

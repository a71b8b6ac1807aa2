import { setUrlParams } from "@/components/ui/use-url-state";
import type { ProvisionRef } from "@/server/standards/provision-ref";

export type TabId =
  "gate" | "answer" | "activity" | "packet" | "closure" | "constraints" | "evidence" | "change" | "audit" | "report";

export function showTab(tab: TabId): void {
  setUrlParams({ tab }, { push: true });
}

export function openProvision({ instanceId }: ProvisionRef): void {
  setUrlParams({ provision: instanceId }, { push: true });
}

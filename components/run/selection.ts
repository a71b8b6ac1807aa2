import { setUrlParams } from "@/components/ui/use-url-state";
import type { ProvisionRef } from "@/server/standards/provision-ref";

export type TabId =
  "gate" | "answer" | "activity" | "packet" | "closure" | "constraints" | "evidence" | "change" | "audit" | "report";

export function showTab(tab: TabId): void {
  setUrlParams({ tab }, { push: true });
}

export const TABS_ID = "parts-of-the-run";

/** For a control above the tabs, which may be off the screen. */
export function revealTab(tab: TabId, params: Record<string, string | null> = {}): void {
  setUrlParams({ tab, ...params }, { push: true });
  const tabs = document.getElementById(TABS_ID);
  tabs?.focus({ preventScroll: true });
  tabs?.scrollIntoView();
}

export function openProvision({ instanceId }: ProvisionRef): void {
  setUrlParams({ provision: instanceId }, { push: true });
}

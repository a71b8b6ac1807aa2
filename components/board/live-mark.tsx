import { Radio, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/badge";

/** Whether changes on disk are reaching this screen. */
export function LiveMark({ live }: { live: boolean }): ReactNode {
  return (
    <StatusBadge
      term={live ? { word: "Live", tone: "good", icon: Radio } : { word: "Not live", tone: "neutral", icon: Unplug }}
    />
  );
}

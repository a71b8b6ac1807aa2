import type { ReactNode } from "react";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { openProvision } from "./selection";

/** A provision's label, which opens what the run knows of it. */
export function ProvisionButton({ provision }: { provision: ProvisionRef }): ReactNode {
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      className="text-left font-medium wrap-anywhere hover:text-accent hover:underline"
      onClick={() => openProvision(provision)}
    >
      {provision.label}
    </button>
  );
}

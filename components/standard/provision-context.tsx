import clsx from "clsx";
import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";

interface ProvisionContextProps {
  provision: Pick<Provision, "context"> | null | undefined;
  /** In a list whose words are cut short too. */
  brief?: boolean;
}

/** What gives a provision its subject. It stands above the words and is set apart, since it is no part of them. */
export function ProvisionContext({ provision, brief }: ProvisionContextProps): ReactNode {
  if (!provision?.context) return null;
  const context = spelledOut(provision.context);
  return (
    <span
      title={brief ? context : undefined}
      className={clsx("mt-1 mb-0.5 text-xs font-normal wrap-anywhere text-muted", brief ? "line-clamp-2" : "block")}
    >
      <span className="font-medium">Context:</span> <i>{context}</i>{" "}
    </span>
  );
}

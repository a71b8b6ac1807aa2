"use client";

import { useSearchParams } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { links, type StandardPlace } from "@/components/links";
import type { StandardRef } from "@/server/standards/provision-ref";

type PlaceLinkProps = Omit<ComponentProps<"a">, "href"> & { standard: StandardRef; at: StandardPlace };

/** A link within the open standard. It keeps the colours, and changes the URL alone, with no trip to the server. */
export function PlaceLink({ standard, at, onClick, ...anchor }: PlaceLinkProps): ReactNode {
  const href = links.standard(standard, { ...at, project: useSearchParams().get("project") ?? undefined });
  return (
    <a
      href={href}
      // A drag selects the words, as it does in the text around them.
      draggable={false}
      onClick={(event) => {
        onClick?.(event);
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        if (event.currentTarget.href !== window.location.href) window.history.pushState(null, "", href);
      }}
      {...anchor}
    />
  );
}

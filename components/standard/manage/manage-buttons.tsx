"use client";

import { useQuery } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { IconButton } from "@/components/ui/button";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";
import { RemoveDialog, RenameDialog } from "./dialogs";

export function ManageButtons({ standard }: { standard: StandardRef }): ReactNode {
  const revisions =
    useQuery(useTRPC().standards.list.queryOptions()).data?.filter(({ id }) => id === standard.id) ?? [];
  const [open, setOpen] = useState<"rename" | "remove" | null>(null);
  if (!revisions.some((each) => isSameStandard(each, standard))) return null;
  const dialog = { standard, onClose: () => setOpen(null) };
  return (
    <div className="flex">
      <IconButton
        needs="admin"
        icon={Pencil}
        label={`Rename ${standardName(standard)}`}
        onClick={() => setOpen("rename")}
      />
      <IconButton
        needs="admin"
        icon={Trash2}
        label={`Remove ${standardName(standard)}`}
        onClick={() => setOpen("remove")}
      />
      {open === "rename" && <RenameDialog {...dialog} revisions={revisions.length} />}
      {open === "remove" && <RemoveDialog {...dialog} />}
    </div>
  );
}

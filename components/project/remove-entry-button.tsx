"use client";

import { Trash2, Unlink } from "lucide-react";
import { useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { useSave, type Edit, type OpenProject } from "./use-project";

interface RemovalProps extends Pick<Extract<Edit, { action: "remove" }>, "list" | "index"> {
  project: OpenProject;
  /** "the check checksum" */
  name: string;
}

const OF_A_STANDARD = {
  verb: "Unbind",
  icon: Unlink,
  effect:
    "Its declarations, deviations, checks, symbols and counterexamples stay in onus.json, and bind nothing until it is bound again.",
};
const OF_AN_ENTRY = {
  verb: "Remove",
  icon: Trash2,
  effect: "The entry leaves onus.json. The audit trail keeps a copy.",
};

function wordsFor(list: RemovalProps["list"]): typeof OF_AN_ENTRY {
  return list === "standards" ? OF_A_STANDARD : OF_AN_ENTRY;
}

function RemoveDialog({ project, list, index, name, onClose }: RemovalProps & { onClose: () => void }): ReactNode {
  const { save, status } = useSave(project, onClose);
  const { verb, effect } = wordsFor(list);
  return (
    <FormDialog
      title={`${verb} ${name}?`}
      description={effect}
      submitLabel={verb}
      danger
      onSubmit={() => save({ action: "remove", list, index })}
      onClose={onClose}
      {...status}
    />
  );
}

export function RemoveEntryButton(removal: RemovalProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { verb, icon } = wordsFor(removal.list);
  return (
    <>
      <IconButton needs="admin" icon={icon} label={`${verb} ${removal.name}`} onClick={() => setOpen(true)} />
      {open && <RemoveDialog {...removal} onClose={() => setOpen(false)} />}
    </>
  );
}

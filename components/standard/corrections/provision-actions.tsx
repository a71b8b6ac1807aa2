"use client";

import { Ban, Pencil, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { ProvisionDetail } from "@/server/standards/store/provision-detail";
import { TakeBackDialog } from "./bulk-dialogs";
import { CorrectDialog, DismissDialog, UndoDialog } from "./dialogs";
import { Grounds } from "./grounds";

/** A provision takes one correction at a time: to change it further, undo that one. */
export function ProvisionActions({ provision }: { provision: ProvisionDetail }): ReactNode {
  const [open, setOpen] = useState<"correct" | "dismiss" | "restore" | "undo" | null>(null);
  const { standard, section, label, instanceId, text, modality, corrected, setAside } = provision;
  const opened = { standard, onClose: () => setOpen(null) };
  return (
    // Escape in a dialog closes the dialog, and not the card behind it.
    <div className="flex flex-col gap-2 border-t pt-3" onKeyDown={(event) => open && event.stopPropagation()}>
      {setAside && <p className="text-xs/5 text-muted">Set aside: {setAside.reason}.</p>}
      {corrected && <Grounds correction={corrected.correction} />}
      {corrected?.extracted && corrected.extracted !== text && (
        <p className="text-xs/5 text-muted">As extracted: {corrected.extracted}</p>
      )}
      <div className="flex gap-2">
        {setAside && (
          <Button needs="admin" size="sm" onClick={() => setOpen("restore")}>
            Take back
          </Button>
        )}
        {corrected ? (
          <Button needs="admin" size="sm" icon={Undo2} onClick={() => setOpen("undo")}>
            Undo
          </Button>
        ) : (
          <Button needs="admin" size="sm" icon={Pencil} onClick={() => setOpen("correct")}>
            Correct
          </Button>
        )}
        {!corrected && modality !== null && (
          <Button needs="admin" size="sm" icon={Ban} onClick={() => setOpen("dismiss")}>
            Dismiss
          </Button>
        )}
      </div>
      {open === "correct" && <CorrectDialog {...opened} provision={provision} />}
      {open === "restore" && <TakeBackDialog {...opened} provisions={[provision]} />}
      {open === "dismiss" && (
        <DismissDialog
          {...opened}
          title={`Dismiss ${label}?`}
          quotation={text}
          subject={{ action: "dismiss", section, provision: instanceId }}
        />
      )}
      {open === "undo" && corrected && <UndoDialog {...opened} id={corrected.id} correction={corrected.correction} />}
    </div>
  );
}

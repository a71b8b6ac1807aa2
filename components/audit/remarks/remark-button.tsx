"use client";

import { MessageSquarePlus, MessageSquareWarning, Signature } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { RemarkDialog, type Act, type Target } from "./remark-dialog";

const BUTTONS = {
  note: { icon: MessageSquarePlus, label: "Add a note" },
  sign: { icon: Signature, label: "Sign off" },
  object: { icon: MessageSquareWarning, label: "Object" },
};

export function RemarkButton({ act, target }: { act: Act; target: Target }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="operator" size="sm" icon={BUTTONS[act].icon} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {BUTTONS[act].label}
      </Button>
      {open && <RemarkDialog act={act} target={target} onClose={() => setOpen(false)} />}
    </>
  );
}

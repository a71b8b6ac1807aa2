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

/** `done` is for what a person can do only once. */
export function RemarkButton({ act, target, done }: { act: Act; target: Target; done?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        needs="operator"
        size="sm"
        icon={BUTTONS[act].icon}
        disabled={done}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {BUTTONS[act].label}
      </Button>
      {open && <RemarkDialog act={act} target={target} onClose={() => setOpen(false)} />}
    </>
  );
}

"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { useState, type ReactNode } from "react";
import { Button, IconButton } from "./button";
import { ErrorNotice } from "./notice";

const DOUBLE_CLICK_MS = 500;

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** A stray click beside it then loses nothing. */
  holdsInput?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered, so a form inside starts afresh each time. */
export function Dialog({ title, description, wide, holdsInput, onClose, children }: DialogProps): ReactNode {
  // With no Radix trigger, nothing else would hand the focus back.
  const [opener] = useState(() => (typeof document === "undefined" ? null : document.activeElement));
  const [openedAt] = useState(Date.now);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:py-[8vh]">
          <Primitive.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            // The second half of the double click that opened it must not close it, least of all over a new token.
            onPointerDownOutside={(event) => Date.now() - openedAt < DOUBLE_CLICK_MS && event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            onInteractOutside={(event) => holdsInput && event.preventDefault()}
            // An open list of suggestions takes the first Escape.
            onEscapeKeyDown={(event) => {
              if (event.target instanceof Element && event.target.matches("[data-suggesting=true]"))
                event.preventDefault();
            }}
            className={clsx(
              "relative w-full min-w-0 rounded-xl border bg-surface p-5 shadow-xl outline-none",
              wide ? "max-w-3xl" : "max-w-xl",
            )}
          >
            <Primitive.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 wrap-anywhere text-muted">{description}</Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-4 right-4" />
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface FormDialogProps extends Omit<DialogProps, "children"> {
  submitLabel: string;
  danger?: boolean;
  busy?: boolean;
  error?: { message: string } | null;
  onSubmit: () => void;
  /** Without fields, it asks for a confirmation. */
  children?: ReactNode;
}

export function FormDialog({
  submitLabel,
  danger,
  busy,
  error,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog} holdsInput={Boolean(children)}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        <ErrorNotice error={error} />
        <div className="flex justify-end gap-2">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy ?? false}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

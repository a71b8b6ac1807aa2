"use client";

import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, Scale, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { errorText } from "@/components/trpc";
import { TONES, type Tone } from "./tone";

const ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  bad: CircleAlert,
  warn: TriangleAlert,
  doubt: Scale,
  accent: Info,
  neutral: Info,
};

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "neutral", title, action, className, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  const { fill, border, text } = TONES[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx("flex flex-wrap items-start gap-2.5 rounded-md border px-3 py-2", fill, border, className)}
    >
      <Icon aria-hidden size={16} className={clsx("mt-0.5 shrink-0", text)} />
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action}
    </div>
  );
}

/** Why an action was refused. Renders nothing without an error. */
export function ErrorNotice({
  error,
  className,
}: {
  error?: { message: string } | null;
  className?: string;
}): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="bad" className={className}>
      <p className="whitespace-pre-wrap">{errorText(error)}</p>
    </Notice>
  );
}

"use client";

import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useMay } from "@/components/account/identity";
import type { Role } from "@/server/platform/roles";
import { Link } from "./link";

const VARIANTS = {
  primary: "border-transparent bg-accent text-on-accent hover:bg-accent/90",
  secondary: "border-line-strong bg-surface text-ink hover:bg-subtle",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink",
  danger: "border-bad/40 bg-surface text-bad hover:bg-bad-soft",
};
const SIZES = { sm: "h-7 px-2 text-xs", md: "h-8 px-3 text-sm", icon: "size-7" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap",
    "disabled:pointer-events-none disabled:opacity-55",
    VARIANTS[variant],
    SIZES[size],
  );
}

interface ButtonProps extends Look, ComponentProps<"button"> {
  /** Given to a button that starts work, which then takes a double click as one click. */
  busy?: boolean;
  /** Someone with a lesser role sees the button disabled, and why. */
  needs?: Role;
}

export function Button({
  variant,
  size,
  icon,
  busy,
  needs = "viewer",
  disabled,
  className,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  const barred = !useMay(needs);
  return (
    <button
      type="button"
      disabled={disabled || busy || barred}
      className={clsx(buttonClass({ variant, size }), barred && "pointer-events-auto! cursor-not-allowed", className)}
      // Quick work may have ended between the two clicks.
      onClick={(event) => (busy !== undefined && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
      title={barred ? `This needs the ${needs} role.` : rest.title}
    >
      {Icon && <Icon aria-hidden size={14} className={clsx(busy && "animate-spin")} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...rest} />;
}

type ButtonLinkProps = Look & ComponentProps<typeof Link>;

export function ButtonLink({ variant, size, icon: Icon, className, children, ...rest }: ButtonLinkProps): ReactNode {
  return (
    <Link className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon aria-hidden size={14} />}
      {children}
    </Link>
  );
}

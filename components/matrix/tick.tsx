import type { ReactNode } from "react";

export interface TickState {
  checked: boolean;
  partly: boolean;
  toggle: () => void;
}

export function Tick({ label, checked, partly, toggle }: TickState & { label: string }): ReactNode {
  return (
    <input
      type="checkbox"
      aria-label={label}
      className="size-4 shrink-0 accent-accent"
      ref={(input) => void (input && (input.indeterminate = partly))}
      checked={checked}
      onChange={toggle}
    />
  );
}

import clsx from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";

export const CONTROL =
  "min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink placeholder:text-muted/80 focus-visible:-outline-offset-1 disabled:opacity-60";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  className?: string;
}

interface FieldProps extends Labelled {
  children: (control: { id: string; "aria-describedby": string | undefined }) => ReactNode;
}

export function Field({ label, hint, hideLabel, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium"}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

type Control<T extends "input" | "textarea" | "select"> = Labelled &
  Omit<ComponentProps<T>, "onChange"> & { onChange: (value: string) => void; mono?: boolean };

const MONO = "font-mono text-[13px]";

export function TextField({ label, hint, hideLabel, className, mono, onChange, ...rest }: Control<"input">): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => (
        <input
          autoComplete="off"
          spellCheck={!mono}
          className={clsx(CONTROL, "h-8 w-full", mono && MONO)}
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  hideLabel,
  className,
  mono,
  onChange,
  ...rest
}: Control<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => (
        <textarea
          rows={3}
          spellCheck={!mono}
          className={clsx(CONTROL, "w-full py-1.5", mono && MONO)}
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function SelectField({
  label,
  hint,
  hideLabel,
  className,
  mono,
  onChange,
  ...rest
}: Control<"select">): ReactNode {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => (
        <select
          className={clsx(CONTROL, "h-8 w-full truncate", mono && MONO)}
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps): ReactNode {
  const id = useId();
  return (
    <div className="flex gap-2">
      <input
        id={id}
        type="checkbox"
        className="mt-0.5 size-4 shrink-0 accent-accent"
        aria-describedby={hint ? `${id}-hint` : undefined}
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={`${id}-hint`} className="text-xs text-muted">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  hideLabel?: boolean;
  options: readonly { value: T; label: string; hint?: string }[];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons as a row of cards. */
export function Choice<T extends string>({ label, hideLabel, options, value, onChange }: ChoiceProps<T>): ReactNode {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className={hideLabel ? "sr-only" : "mb-1.5 font-medium"}>{label}</legend>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-2">
        {options.map((option, index) => (
          <label
            key={option.value}
            className="flex cursor-pointer gap-2 rounded-md border border-line-strong px-2.5 py-1.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={name}
              className="mt-0.75 size-3.5 shrink-0 accent-accent"
              aria-label={option.label}
              aria-describedby={option.hint && `${name}-${index}`}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>
              {option.label}
              {option.hint && (
                <span id={`${name}-${index}`} className="block text-xs text-muted">
                  {option.hint}
                </span>
              )}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/fields";

/** `control` of a check or a suite. */
export function ControlField({ value, onChange }: { value: boolean; onChange: (value: boolean) => void }): ReactNode {
  return (
    <Checkbox
      label="Try it on broken source"
      hint="The control: a pass counts once it has been seen to fail. Turn this off only for a test rig that must never run broken code."
      checked={value}
      onChange={onChange}
    />
  );
}

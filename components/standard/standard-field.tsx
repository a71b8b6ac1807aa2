import type { ReactNode } from "react";
import { links } from "@/components/links";
import { SelectField } from "@/components/ui/fields";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";

interface StandardFieldProps {
  label: string;
  className?: string;
  standards: readonly (StandardRef & { title?: string })[];
  /** It is offered even if it is not among them. */
  value: StandardRef;
  onChange: (standard: StandardRef) => void;
}

export function StandardField({ standards, value, onChange, ...field }: StandardFieldProps): ReactNode {
  const offered: typeof standards = standards.some((each) => isSameStandard(each, value))
    ? standards
    : [value, ...standards];
  return (
    <SelectField
      {...field}
      value={links.standard(value)}
      onChange={(key) => onChange(offered.find((each) => links.standard(each) === key) ?? value)}
    >
      {offered.map((each) => (
        <option key={links.standard(each)} value={links.standard(each)}>
          {[standardName(each), each.title].filter(Boolean).join(" · ")}
        </option>
      ))}
    </SelectField>
  );
}

"use client";

import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { sectionName } from "@/components/standard/section-name";
import { useTRPC } from "@/components/trpc";
import { SelectField } from "@/components/ui/fields";
import { ErrorNotice } from "@/components/ui/notice";
import { uniqueBy } from "@/server/platform/collections";
import type { StandardRef } from "@/server/standards/provision-ref";

interface SectionFieldProps {
  label: string;
  standards: StandardRef[];
  /** What choosing no section means. Without it, one must be chosen. */
  none?: string;
  value: string;
  onChange: (section: string) => void;
}

export function SectionField({ label, standards, none, value, onChange }: SectionFieldProps): ReactNode {
  const trpc = useTRPC();
  const outlines = useQueries({
    queries: standards.map((standard) => trpc.standards.outline.queryOptions(standard, { staleTime: Infinity })),
  });
  const normative = outlines.flatMap(({ data }) => data?.sections ?? []).filter(({ provisions }) => provisions > 0);
  const sections = uniqueBy(normative, ({ number }) => number);
  return (
    <>
      <SelectField
        label={label}
        hint="A section includes its subsections."
        required={!none}
        value={value}
        onChange={onChange}
      >
        <option value="">{none ?? "Choose a section"}</option>
        {value && !sections.some(({ number }) => number === value) && <option>{value}</option>}
        {sections.map((section) => (
          <option key={section.number} value={section.number}>
            {sectionName(section)} ({section.provisions})
          </option>
        ))}
      </SelectField>
      <ErrorNotice error={outlines.find(({ error }) => error)?.error} />
    </>
  );
}

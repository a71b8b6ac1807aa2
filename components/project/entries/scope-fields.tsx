"use client";

import { useState, type ReactNode } from "react";
import { loadedStandards, type OpenProject } from "@/components/project/use-project";
import { Checkbox, SelectField } from "@/components/ui/fields";
import type { StandardRef } from "@/server/standards/provision-ref";

/** Which standard an entry speaks of. */
export interface Scope {
  standard?: string;
  revision?: string;
}

export interface EntryFormProps<Entry> {
  project: OpenProject;
  /** The entry to replace. Without it, one is added. */
  index?: number;
  initial: Partial<Entry>;
  onClose: () => void;
}

export function standardsIn(project: OpenProject, { standard }: Scope): StandardRef[] {
  return loadedStandards(project).filter(({ id }) => (standard ?? id).toLowerCase() === id.toLowerCase());
}

interface ScopeFieldsProps {
  project: OpenProject;
  value: Scope;
  onChange: (scope: Scope) => void;
}

/** Shows nothing in the usual case: one bound standard, and an entry that names no other. */
export function ScopeFields({ project, value, onChange }: ScopeFieldsProps): ReactNode {
  const [initial] = useState(value);
  const bound = loadedStandards(project).map(({ id }) => id);
  const ids = [...new Set([...bound, initial.standard ?? []].flat())];
  return (
    <>
      {ids.length > 1 && (
        <SelectField
          label="Standard"
          value={value.standard ?? ""}
          onChange={(id) => onChange({ ...value, standard: id || undefined })}
        >
          <option value="">Whichever has the provision</option>
          {ids.map((id) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </SelectField>
      )}
      {initial.revision !== undefined && (
        <Checkbox
          label={`Only for revision ${initial.revision}`}
          hint="The entry binds nothing while another revision is bound."
          checked={value.revision !== undefined}
          onChange={(pinned) => onChange({ ...value, revision: pinned ? initial.revision : undefined })}
        />
      )}
    </>
  );
}

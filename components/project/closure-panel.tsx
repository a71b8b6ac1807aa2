"use client";

import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { useSave, type OpenProject } from "./use-project";

const LIMITS = [
  { key: "max_group", label: "Largest list or table", min: 1 },
  { key: "max_added", label: "Most provisions added", min: 0 },
] as const;

function ClosureDialog({ project, onClose }: { project: OpenProject; onClose: () => void }): ReactNode {
  const { max_group, max_added } = project.settings.config.closure;
  const [texts, setTexts] = useState({ max_group: String(max_group), max_added: String(max_added) });
  const { save, status } = useSave(project, onClose);
  return (
    <FormDialog
      title="Closure limits"
      description="A run adds the provisions that share a list or table with those it names, and those they refer to. Past a limit it stops, and its coverage is incomplete."
      submitLabel="Save"
      onSubmit={() =>
        save({ action: "closure", limits: { max_group: Number(texts.max_group), max_added: Number(texts.max_added) } })
      }
      onClose={onClose}
      {...status}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        {LIMITS.map(({ key, label, min }) => (
          <TextField
            key={key}
            label={label}
            type="number"
            min={min}
            required
            value={texts[key]}
            onChange={(text) => setTexts({ ...texts, [key]: text })}
          />
        ))}
      </div>
    </FormDialog>
  );
}

export function ClosurePanel({ project }: { project: OpenProject }): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <Panel
      title="Closure limits"
      padded
      actions={
        <IconButton needs="admin" icon={Pencil} label="Edit the closure limits" onClick={() => setEditing(true)} />
      }
    >
      <dl className="flex flex-col gap-2">
        {LIMITS.map(({ key, label }) => (
          <div key={key} className="flex justify-between gap-4">
            <dt className="text-muted">{label}</dt>
            <dd className="tabular-nums">{project.settings.config.closure[key]}</dd>
          </div>
        ))}
      </dl>
      {editing && <ClosureDialog project={project} onClose={() => setEditing(false)} />}
    </Panel>
  );
}

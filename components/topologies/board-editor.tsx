"use client";

import { Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { LANE_ORDER, LANE_TERMS } from "@/components/board/terms";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, SelectField } from "@/components/ui/fields";
import { STEPS, SURFACES } from "@/server/boards/engine/lanes";
import { MAX_PACKAGES, type LabBoard, type LabPackage } from "@/server/boards/lab/lab-board";
import { listSome } from "@/server/platform/words";

/** Planned after a review, which is the case that CT-2 is about. */
const REJECTED = "rejected";

interface RowProps {
  work: LabPackage;
  title?: string;
  others: string[];
  onChange: (work: LabPackage | null) => void;
}

function DependencyDialog({ work, others, onChange, onClose }: RowProps & { onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState(work.dependencies);
  return (
    <FormDialog
      title={`What ${work.id} depends on`}
      submitLabel="Save"
      onSubmit={() => {
        onChange({ ...work, dependencies: chosen });
        onClose();
      }}
      onClose={onClose}
    >
      <div className="grid grid-cols-[repeat(auto-fill,minmax(5.5rem,1fr))] gap-2">
        {[...new Set([...others, ...work.dependencies])].map((id) => (
          <Checkbox
            key={id}
            label={id}
            checked={chosen.includes(id)}
            onChange={(on) => setChosen(on ? [...chosen, id].sort() : chosen.filter((each) => each !== id))}
          />
        ))}
      </div>
    </FormDialog>
  );
}

function PackageRow({ work, title, others, onChange }: RowProps): ReactNode {
  const [editing, setEditing] = useState(false);
  const { id, dependencies } = work;
  const after = dependencies.length > 0 ? `After ${listSome(dependencies, 1)}` : "No dependency";
  const move = (value: string): void => {
    const lane = LANE_ORDER.find((each) => each === value) ?? "planned";
    onChange({ id, dependencies, lane, rejected: value === REJECTED });
  };
  return (
    <li className="rounded-md border p-2 pt-1">
      <div className="mb-1 flex h-7 items-center gap-2">
        <span className="font-mono text-xs font-semibold">{id}</span>
        <span className="min-w-0 flex-1 truncate text-xs text-muted">{title}</span>
        <IconButton icon={X} label={`Remove ${id}`} onClick={() => onChange(null)} />
      </div>
      <div className="flex gap-1.5">
        <SelectField
          hideLabel
          label={`Lane of ${id}`}
          className="flex-1"
          value={work.rejected && work.lane === "planned" ? REJECTED : work.lane}
          onChange={move}
        >
          {LANE_ORDER.map((lane) => (
            <option key={lane} value={lane}>
              {LANE_TERMS[lane].word}
            </option>
          ))}
          <option value={REJECTED}>Planned, rejected</option>
        </SelectField>
        <Button
          aria-label={`${after}: change what ${id} depends on`}
          className="text-xs font-normal"
          disabled={others.length + dependencies.length === 0}
          onClick={() => setEditing(true)}
        >
          {after}
        </Button>
      </div>
      {editing && <DependencyDialog {...{ work, others, onChange }} onClose={() => setEditing(false)} />}
    </li>
  );
}

interface EditorProps {
  board: LabBoard;
  titles?: Record<string, string>;
  onChange: (board: LabBoard) => void;
}

export function BoardEditor({ board, titles, onChange }: EditorProps): ReactNode {
  const { packages, issuedStep, surface } = board;
  const ids = packages.map(({ id }) => id);
  const replace = (id: string, work: LabPackage | null): void => {
    const without = (each: LabPackage): LabPackage => ({
      ...each,
      dependencies: each.dependencies.filter((other) => other !== id),
    });
    const kept = packages.flatMap((each) => (each.id === id ? (work ?? []) : work ? each : without(each)));
    onChange({ ...board, packages: kept });
  };
  const add = (): void => {
    const idOf = (number: number): string => `WP${String(number).padStart(2, "0")}`;
    let number = packages.length + 1;
    while (ids.includes(idOf(number))) number++;
    const work: LabPackage = { id: idOf(number), lane: "planned", dependencies: [], rejected: false };
    onChange({ ...board, packages: [...packages, work] });
  };
  return (
    <div className="flex flex-col gap-3 p-3">
      {packages.length === 0 && <p className="text-muted">There are no packages yet.</p>}
      <ul className="relative grid max-h-80 grid-cols-[repeat(auto-fill,minmax(min(17rem,100%),1fr))] gap-2 overflow-y-auto empty:hidden">
        {packages.map((work) => (
          <PackageRow
            key={work.id}
            work={work}
            title={titles?.[work.id]}
            others={ids.filter((id) => id !== work.id)}
            onChange={(changed) => replace(work.id, changed)}
          />
        ))}
      </ul>
      <div className="-mx-3 flex flex-wrap items-end gap-3 border-t px-3 pt-3">
        <SelectField
          label="Issued step"
          className="max-w-44 flex-1 basis-28"
          value={issuedStep ?? ""}
          onChange={(step) => onChange({ ...board, issuedStep: step || null })}
        >
          <option value="">No run</option>
          {[...new Set([...STEPS, issuedStep ?? "review"])].map((step) => (
            <option key={step}>{step}</option>
          ))}
        </SelectField>
        <SelectField
          label="Coordination surface"
          className="max-w-44 flex-1 basis-36"
          value={surface}
          onChange={(state) => onChange({ ...board, surface: SURFACES.find((each) => each === state) ?? surface })}
        >
          {SURFACES.map((state) => (
            <option key={state}>{state}</option>
          ))}
        </SelectField>
        <Button icon={Plus} disabled={packages.length >= MAX_PACKAGES} onClick={add}>
          Add a package
        </Button>
      </div>
    </div>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Footprints, SquareKanban, type LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useBoards } from "@/components/board/boards-screen";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/fields";
import { EmptyState, Loaded } from "@/components/ui/states";
import { PRESET_IDS, PRESETS, type PresetId } from "@/server/boards/lab/presets";
import type { Project } from "@/server/projects/project";
import { startAfresh } from "./use-address";

export type Source = PresetId | "life" | "mission";

const TITLE = "Follow a mission";
const PRESSED = "aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent";

function MissionForm({ projects, onClose }: { projects: Project[]; onClose: () => void }): ReactNode {
  const [{ projectId, slug }, choose] = useState({ projectId: projects[0]?.id ?? "", slug: "" });
  const missions = useQuery(useTRPC().boards.missions.queryOptions({ projectId }));
  const offered = missions.data?.filter(({ packages }) => packages > 0) ?? [];
  const mission = slug || offered[0]?.slug;
  return (
    <FormDialog
      title={TITLE}
      description="Its board is laid out on all four topologies, and again whenever it changes. You can step through its history too. The mission is only read."
      submitLabel="Follow"
      busy={missions.isPending}
      error={missions.error}
      onSubmit={() => {
        if (mission) startAfresh({ preset: null, project: projectId, mission });
        onClose();
      }}
      onClose={onClose}
    >
      <SelectField label="Project" value={projectId} onChange={(id) => choose({ projectId: id, slug: "" })}>
        {projects.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <SelectField
        label="Mission"
        hint="Those whose work packages can be read."
        value={mission ?? ""}
        onChange={(chosen) => choose({ projectId, slug: chosen })}
      >
        {offered.map((each) => (
          <option key={each.slug}>{each.slug}</option>
        ))}
      </SelectField>
    </FormDialog>
  );
}

function MissionDialog({ onClose }: { onClose: () => void }): ReactNode {
  const boards = useBoards();
  if (boards.data?.length)
    return <MissionForm projects={boards.data.map(({ project }) => project)} onClose={onClose} />;
  return (
    <Dialog title={TITLE} onClose={onClose}>
      <Loaded query={boards}>
        {() => (
          <EmptyState icon={SquareKanban} title="No project has a mission">
            Add a Spec Kitty repository as a project first.
          </EmptyState>
        )}
      </Loaded>
    </Dialog>
  );
}

export function SourcePicker({ source }: { source: Source }): ReactNode {
  const [choosing, setChoosing] = useState(false);
  const madeUp = (preset: Source, name: string, icon?: LucideIcon): ReactNode => (
    <Button
      key={preset}
      size="sm"
      icon={icon}
      className={PRESSED}
      aria-pressed={source === preset}
      onClick={() => startAfresh({ preset, project: null, mission: null })}
    >
      {name}
    </Button>
  );
  return (
    <div role="group" aria-label="Scenario" className="flex flex-wrap gap-1.5">
      {PRESET_IDS.map((preset) => madeUp(preset, PRESETS[preset].name))}
      {madeUp("life", "A mission's life", Footprints)}
      <Button
        size="sm"
        icon={SquareKanban}
        className={PRESSED}
        aria-pressed={source === "mission"}
        onClick={() => setChoosing(true)}
      >
        {TITLE}
      </Button>
      {choosing && <MissionDialog onClose={() => setChoosing(false)} />}
    </div>
  );
}

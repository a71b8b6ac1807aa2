"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ControlField } from "@/components/project/entries/control-field";
import { linesOf } from "@/components/project/form-values";
import type { OpenProject } from "@/components/project/use-project";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { TextArea, TextField } from "@/components/ui/fields";
import { ErrorNotice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import type { SuiteCommand } from "@/server/engine/evidence/junit/commands";

interface SuiteFormProps {
  project: OpenProject;
  /** Undefined adds a suite. */
  name: string | undefined;
  offers: SuiteCommand[];
  onStarted: (name: string) => void;
  onCancel?: () => void;
}

export function SuiteForm({ project, name, offers, onStarted, onCancel }: SuiteFormProps): ReactNode {
  const { config, version } = project.settings;
  const suites = config.suites ?? {};
  const before = name === undefined ? undefined : suites[name];
  const [draft, setDraft] = useState({
    name: name ?? ("tests" in suites ? "" : "tests"),
    command: (before ?? offers[0])?.command ?? "",
    report: (before ?? offers[0])?.report ?? "junit.xml",
    readable: config.sandbox?.readable.join("\n") ?? "",
  });
  const [isControlled, setControlled] = useState(before?.control ?? true);
  const field = (key: keyof typeof draft): { value: string; onChange: (value: string) => void } => ({
    value: draft[key],
    onChange: (value) => setDraft({ ...draft, [key]: value }),
  });
  const [trpc, client, queryClient] = [useTRPC(), useTRPCClient(), useQueryClient()];
  const start = useMutation({
    mutationFn: async () => {
      const { command, report } = draft;
      const ref = { projectId: project.id, suite: draft.name.trim() };
      if (!before && Object.hasOwn(suites, ref.suite)) throw new Error(`There is already a suite named ${ref.suite}.`);
      const control = isControlled && before?.control === undefined ? undefined : isControlled;
      const edit = {
        name: ref.suite,
        suite: { ...before, command, report, control },
        readable: linesOf(draft.readable),
      };
      await client.projects.edit.mutate({ projectId: project.id, version, edit: { action: "suite", ...edit } });
      await client.suites.start.mutate(ref);
      queryClient.setQueryData(trpc.suites.state.queryKey(ref), { running: true, waiting: true, last: null });
      return ref.suite;
    },
    onSuccess: onStarted,
    onSettled: () => queryClient.invalidateQueries(trpc.projects.get.queryFilter({ id: project.id })),
  });
  const offered = offers.find(({ command }) => command === draft.command);
  return (
    <form
      className="flex flex-col gap-4 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate();
      }}
    >
      {offers.length > 1 && (
        <Segmented
          label="Test runner"
          options={offers.map(({ runner }) => ({ value: runner, label: runner }))}
          value={offered?.runner ?? ""}
          onChange={(chosen) => setDraft({ ...draft, ...offers.find(({ runner }) => runner === chosen) })}
        />
      )}
      <TextArea
        label="Command"
        hint={`${offered ? `This project seems to use ${offered.runner}. ` : ""}It must write JUnit XML. It runs at the root of a private copy.`}
        placeholder="pytest --junitxml=junit.xml"
        rows={2}
        mono
        required
        {...field("command")}
      />
      <div className="grid gap-4 md:grid-cols-[9rem_minmax(0,1fr)_minmax(0,1fr)]">
        <TextField label="Name" mono required disabled={before !== undefined} {...field("name")} />
        <TextField label="Report" hint="The file, folder or glob that it writes." mono required {...field("report")} />
        <TextArea
          label="Folders outside the project"
          hint="Only for tests kept elsewhere, one a line. Start Onus with each in ONUS_SANDBOX_ALLOW."
          rows={1}
          mono
          {...field("readable")}
        />
      </div>
      <ControlField value={isControlled} onChange={setControlled} />
      <ErrorNotice error={start.error} />
      <div className="flex gap-2">
        <Button needs="admin" type="submit" variant="primary" icon={Play} busy={start.isPending}>
          Save and run
        </Button>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
      </div>
    </form>
  );
}

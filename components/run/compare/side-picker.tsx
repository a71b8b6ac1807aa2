"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { ErrorNotice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import type { Address } from "@/server/projects/matrix/compare/address";
import { commitOption, runOption } from "./terms";

const KINDS = [
  { value: "run", label: "Run" },
  { value: "project", label: "Project" },
  { value: "commit", label: "Commit" },
] as const;

interface PickerProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** `offered` are the values of its options. An address may name something that no list has. */
function Picker({
  prompt,
  offered,
  error,
  children,
  ...field
}: PickerProps & {
  prompt: string;
  offered: string[];
  error: { message: string } | null;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <SelectField hideLabel {...field}>
        <option value="">{prompt}</option>
        {field.value && !offered.includes(field.value) && <option>{field.value}</option>}
        {children}
      </SelectField>
      <ErrorNotice error={error} />
    </>
  );
}

function RunPicker(props: PickerProps): ReactNode {
  const { data, error } = useQuery(useTRPC().runs.list.queryOptions({ limit: 100 }));
  const runs = data?.runs ?? [];
  return (
    <Picker {...props} prompt="Choose a run" offered={runs.map(({ id }) => id)} error={error}>
      {runs.map((run) => (
        <option key={run.id} value={run.id}>
          {runOption(run)}
        </option>
      ))}
    </Picker>
  );
}

function ProjectPicker(props: PickerProps): ReactNode {
  const { data: projects = [], error } = useQuery(useTRPC().projects.list.queryOptions());
  return (
    <Picker {...props} prompt="Choose a project" offered={projects.map(({ id }) => id)} error={error}>
      {projects.map(({ id, name, path }) => (
        <option key={id} value={id}>
          {name} · {path}
        </option>
      ))}
    </Picker>
  );
}

function CommitPicker({ projectId, ...props }: PickerProps & { projectId: string }): ReactNode {
  const { data, error } = useQuery(useTRPC().compare.commits.queryOptions(projectId ? { projectId } : skipToken));
  const [typed, setTyped] = useState("");
  const { recent = [], named = [] } = data ?? {};
  const offered = [...named.flatMap(({ names }) => names), ...recent.map(({ commit }) => commit)];
  if (!projectId) return null;
  return (
    <>
      <Picker {...props} prompt="Choose a commit" offered={offered} error={error}>
        <optgroup label="Branches and tags">
          {named.flatMap((each) =>
            each.names.map((name, index) => (
              <option key={`${each.commit} ${index}`} value={name}>
                {commitOption(each, name)}
              </option>
            )),
          )}
        </optgroup>
        <optgroup label="Recent commits">
          {recent.map((each) => (
            <option key={each.commit} value={each.commit}>
              {commitOption(each)}
            </option>
          ))}
        </optgroup>
      </Picker>
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          props.onChange(typed.trim());
          setTyped("");
        }}
      >
        <TextField
          label={`Branch, tag or id for ${props.label.toLowerCase()}`}
          hideLabel
          placeholder="Or type a branch, tag or id"
          maxLength={255}
          className="flex-1"
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" disabled={typed.trim() === ""}>
          Use
        </Button>
      </form>
    </>
  );
}

interface SidePickerProps {
  name: string;
  address: Address;
  /** The project to start from, where the address has none. */
  likelyProject: string;
  onChange: (address: Address) => void;
}

export function SidePicker({ name, address, likelyProject, onChange }: SidePickerProps): ReactNode {
  const projectId = address.kind === "run" ? likelyProject : address.projectId;
  const turnTo = (kind: Address["kind"]): void => {
    if (kind !== address.kind) onChange(kind === "run" ? { kind, id: "" } : { kind, projectId, ref: "" });
  };
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-3">
        <h2 className="font-semibold">Side {name}</h2>
        <Segmented label={`Kind of side ${name}`} options={KINDS} value={address.kind} onChange={turnTo} />
      </div>
      {address.kind === "run" ? (
        <RunPicker label={`Run ${name}`} value={address.id} onChange={(id) => onChange({ kind: "run", id })} />
      ) : (
        <ProjectPicker
          label={`Project ${name}`}
          value={projectId}
          onChange={(id) => onChange({ kind: address.kind, projectId: id, ref: "" })}
        />
      )}
      {address.kind === "commit" && (
        <CommitPicker
          label={`Commit ${name}`}
          projectId={projectId}
          value={address.ref}
          onChange={(ref) => onChange({ ...address, ref })}
        />
      )}
    </div>
  );
}

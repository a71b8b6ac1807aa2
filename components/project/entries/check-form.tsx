"use client";

import { useState, type ReactNode } from "react";
import { useSave } from "@/components/project/use-project";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Choice, TextArea, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { MAX_COMMAND_SECONDS, type Check } from "@/server/projects/config/config";
import { checkOf, draftOf, type CheckDraft } from "./check-draft";
import { ControlField } from "./control-field";
import { ProvisionPicker } from "./provision-picker";
import { ScopeFields, standardsIn, type EntryFormProps } from "./scope-fields";

const SEMANTICS = [
  { value: "PASS_ESTABLISHES_SATISFIED", label: "Proves nothing", hint: "The provision is not demonstrated." },
  { value: "PASS_AND_FAIL_DECISIVE", label: "Proves a violation", hint: "For a check that fails for no other reason." },
] as const;

type Bind = <K extends keyof CheckDraft>(key: K) => { value: CheckDraft[K]; onChange: (value: CheckDraft[K]) => void };

/** What a check of a suite takes from that suite. */
function CommandFields({ draft, field }: { draft: CheckDraft; field: Bind }): ReactNode {
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-[12rem_minmax(0,1fr)]">
        <TextField label="Name" placeholder="frame-size" mono required {...field("id")} />
        <TextArea
          label="Command"
          hint="Runs at the project's root. Exit status 0 is a pass."
          placeholder="node checks/frame-size.js"
          rows={1}
          mono
          required
          {...field("command")}
        />
      </div>
      <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_9rem_9rem]">
        <TextArea
          label="Inputs"
          hint="Files, folders or globs, one a line. A change that edits one cannot be graded by this check. Left empty, every test file counts."
          rows={2}
          mono
          {...field("inputs")}
        />
        <TextField
          label="Time limit in seconds"
          placeholder="Default"
          type="number"
          step="any"
          min={0}
          max={MAX_COMMAND_SECONDS}
          {...field("timeout")}
        />
        <TextField label="Kind of evidence" placeholder="test" {...field("kind")} />
      </div>
      <Checkbox
        label="Judge by named tests in a JUnit report"
        hint="For a command that runs a whole suite."
        checked={draft.junit}
        onChange={field("junit").onChange}
      />
      {draft.junit && (
        <div className="grid gap-4 pl-6 sm:grid-cols-2">
          <TextField
            label="Report file"
            hint="Where the command writes it."
            placeholder="out/report.xml"
            mono
            required
            {...field("report")}
          />
          <TextArea label="Test names" hint="One a line. Each must pass." rows={2} mono required {...field("tests")} />
        </div>
      )}
    </>
  );
}

export function CheckForm({ project, index, initial, onClose }: EntryFormProps<Check>): ReactNode {
  const { save, status } = useSave(project, onClose);
  const [draft, setDraft] = useState(() => draftOf(initial));
  const problem = project.settings.problems.find((each) => each.kind === "check" && each.index === index);
  const field: Bind = (key) => ({
    value: draft[key],
    onChange: (value) => setDraft({ ...draft, [key]: value }),
  });
  return (
    <FormDialog
      title={index === undefined ? "Bind a check" : `Edit the check ${initial.id}`}
      description={
        initial.suite === undefined
          ? "A command of the project's own. It satisfies its provisions if it passes, and fails on broken source."
          : `Tests of the suite ${initial.suite}, whose command is edited under Tests.`
      }
      wide
      submitLabel="Save"
      onSubmit={() => save({ action: "check", index, entry: checkOf(draft, initial) })}
      onClose={onClose}
      {...status}
    >
      {problem && <Notice tone="warn">{problem.message}</Notice>}
      <ScopeFields
        project={project}
        value={draft}
        onChange={({ standard, revision }) => setDraft({ ...draft, standard, revision })}
      />
      <ProvisionPicker
        many
        standards={standardsIn(project, draft)}
        names={draft.provisions}
        onChange={field("provisions").onChange}
      />
      {initial.suite === undefined ? (
        <CommandFields draft={draft} field={field} />
      ) : (
        <TextArea
          label="Test names"
          hint="Full names, one a line. Each must pass."
          rows={3}
          mono
          required
          {...field("tests")}
        />
      )}
      <Choice label="A failure" options={SEMANTICS} {...field("semantics")} />
      {project.settings.config.suites?.[initial.suite ?? ""]?.control !== false && (
        <ControlField {...field("control")} />
      )}
      <Checkbox
        label="Enabled"
        hint="A disabled check stays in onus.json and binds nothing."
        checked={draft.enabled}
        onChange={field("enabled").onChange}
      />
    </FormDialog>
  );
}

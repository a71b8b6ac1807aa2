"use client";

import { useId, useState, type ComponentType, type ReactNode } from "react";
import { z } from "zod";
import { links } from "@/components/links";
import type { OpenProject } from "@/components/project/use-project";
import type { Inputs } from "@/components/trpc";
import { Choice, TextArea, TextField } from "@/components/ui/fields";
import { FileField } from "@/components/ui/file-field";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { Capabilities } from "@/server/runs/capabilities";
import type { Draft } from "./draft";

export type Change = Inputs["runs"]["start"]["change"];

/** One way to come by a run's change. `change` reads the named inputs that `Fields` put in the form. */
interface Coder {
  value: string;
  label: string;
  hint: string;
  Fields?: ComponentType<{ project: OpenProject; draft?: Draft }>;
  change: (form: FormData) => Change | Promise<Change>;
}

function patchOf(file: File): Promise<Change> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ kind: "patch", name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. If it has changed, choose it again.`));
    reader.readAsDataURL(file);
  });
}

function PatchFile(): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  return (
    <FileField
      label="File"
      hint="From git diff, git format-patch or diff -u."
      name="file"
      required
      file={file}
      onChange={setFile}
    />
  );
}

function PastedPatch(): ReactNode {
  const [text, setText] = useState("");
  return (
    <TextArea
      label="Diff"
      placeholder="diff --git a/… b/…"
      name="diff"
      rows={10}
      wrap="off"
      mono
      required
      value={text}
      onChange={setText}
    />
  );
}

function GitRef({ project, draft }: { project: OpenProject; draft?: Draft }): ReactNode {
  const listId = useId();
  const [ref, setRef] = useState(draft?.coder.kind === "ref" ? draft.coder.ref : "");
  return (
    <>
      <TextField
        label="Branch, tag or commit"
        hint="What it changes since it left the current branch, as a pull request shows it."
        name="ref"
        list={listId}
        mono
        required
        value={ref}
        onChange={setRef}
      />
      <datalist id={listId}>
        {project.settings.branches.map((branch) => (
          <option key={branch} value={branch} />
        ))}
      </datalist>
    </>
  );
}

const CORE: Coder = {
  value: "core",
  label: "Built-in coder",
  hint: "The model writes it",
  change: () => ({ kind: "core" }),
};
const NO_CHANGE: Coder = {
  value: "none",
  label: "No change",
  hint: "The current files",
  change: () => ({ kind: "none" }),
};

const GIVEN: Coder[] = [
  {
    value: "file",
    label: "Patch file",
    hint: "A .patch or .diff",
    Fields: PatchFile,
    change: (form) => patchOf(z.instanceof(File).parse(form.get("file"))),
  },
  {
    value: "paste",
    label: "Pasted patch",
    hint: "A unified diff",
    Fields: PastedPatch,
    change: (form) => patchOf(new File([z.string().parse(form.get("diff"))], "pasted patch")),
  },
  {
    value: "ref",
    label: "Git ref",
    hint: "A branch or commit",
    Fields: GitRef,
    change: (form) => ({ kind: "ref", ref: z.string().parse(form.get("ref")) }),
  },
];

const SAME_PATCH = "same";

function samePatch({ runId, coder }: Draft): Coder[] {
  if (coder.kind !== "patch") return [];
  return [{ value: SAME_PATCH, label: "The same patch", hint: coder.name, change: () => ({ kind: "run", id: runId }) }];
}

/** The choice that an earlier run made. Empty where the dashboard has none like it. */
function choiceIn({ coder, applied }: Draft): string {
  // As with Run again, a change that the checkout holds is part of the project.
  if (applied) return NO_CHANGE.value;
  if (coder.kind === "agent") return `agent ${coder.name}`;
  if (coder.kind === "patch") return SAME_PATCH;
  return coder.kind === "command" || coder.kind === "lanes" ? "" : coder.kind;
}

function codersOf({ agents }: Capabilities, draft?: Draft): Coder[] {
  const named = agents.names.map((name): Coder => ({
    value: `agent ${name}`,
    label: name,
    hint: "Your agent",
    change: () => ({ kind: "agent", name }),
  }));
  return [...(draft ? samePatch(draft) : []), CORE, ...named, NO_CHANGE, ...GIVEN];
}

export async function changeIn(form: FormData, capabilities: Capabilities, draft?: Draft): Promise<Change> {
  const coder = codersOf(capabilities, draft).find(({ value }) => value === form.get("coder"));
  if (!coder) throw new Error("Choose where the change comes from.");
  return coder.change(form);
}

const KEPT_OUT = "It needs the model, which is kept out of this run.";

export function obstacleToCore({ model, problem, sandbox }: Capabilities, withModel: boolean): string | null {
  if (!model) return problem ?? "It needs a model, and none is configured.";
  if (sandbox.kind === "MISSING") return `It needs a sandbox, and ${sandbox.reason}.`;
  return withModel ? null : KEPT_OUT;
}

interface CoderChoiceProps {
  project: OpenProject;
  capabilities: Capabilities;
  withModel: boolean;
  draft?: Draft;
}

export function CoderChoice({ project, capabilities, withModel, draft }: CoderChoiceProps): ReactNode {
  const [wanted, setWanted] = useState(draft ? choiceIn(draft) : CORE.value);
  const obstacle = obstacleToCore(capabilities, withModel);
  const options = codersOf(capabilities, draft).filter((coder) => coder !== CORE || !obstacle);
  // An edited request never loses its change unasked.
  const chosen = options.find(({ value }) => value === wanted)?.value ?? (draft ? "" : NO_CHANGE.value);
  return (
    <>
      <div className="flex flex-col gap-2 wrap-anywhere">
        <Choice label="Change" options={options} value={chosen} onChange={setWanted} />
        {chosen === "" && (
          <Notice tone="warn">The earlier run&apos;s coder is not on offer here. Choose another.</Notice>
        )}
        {draft?.applied && (
          <Notice>Your checkout holds the earlier run&apos;s change, so it is not given again.</Notice>
        )}
        {obstacle && (
          <div className="flex items-start gap-2 rounded-md border border-dashed px-2.5 py-1.5 text-muted">
            <label className="flex min-w-0 flex-1 gap-2">
              <input type="radio" disabled className="mt-0.75 size-3.5 shrink-0" />
              <span>
                {CORE.label} <span className="block text-xs">{obstacle}</span>
              </span>
            </label>
            {obstacle !== KEPT_OUT && (
              <Link href={links.settings} className="link text-xs leading-5">
                Open Settings
              </Link>
            )}
          </div>
        )}
      </div>
      <input type="hidden" name="coder" value={chosen} />
      {GIVEN.map(
        ({ value, Fields }) =>
          // All stay mounted, so that a look at another coder loses nothing typed.
          Fields && (
            <fieldset key={value} hidden={value !== chosen} disabled={value !== chosen} className="min-w-0">
              <Fields project={project} draft={draft} />
            </fieldset>
          ),
      )}
    </>
  );
}

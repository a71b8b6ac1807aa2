"use client";

import { useId, useState, type ComponentType, type ReactNode } from "react";
import { z } from "zod";
import type { OpenProject } from "@/components/project/use-project";
import type { Inputs } from "@/components/trpc";
import { Choice, TextArea, TextField } from "@/components/ui/fields";
import { FileField } from "@/components/ui/file-field";

export type Change = Inputs["runs"]["start"]["change"];

/** One way to come by a run's change. `change` reads the named inputs that `Fields` put in the form. */
interface Coder {
  value: string;
  label: string;
  hint: string;
  Fields?: ComponentType<{ project: OpenProject }>;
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

function GitRef({ project }: { project: OpenProject }): ReactNode {
  const listId = useId();
  const [ref, setRef] = useState("");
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

const CODERS: [Coder, ...Coder[]] = [
  { value: "none", label: "No change", hint: "The current files", change: () => ({ kind: "none" }) },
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

export async function changeIn(form: FormData): Promise<Change> {
  return (CODERS.find(({ value }) => value === form.get("coder")) ?? CODERS[0]).change(form);
}

export function CoderChoice({ project }: { project: OpenProject }): ReactNode {
  const [chosen, setChosen] = useState(CODERS[0].value);
  return (
    <>
      <Choice label="Change" options={CODERS} value={chosen} onChange={setChosen} />
      <input type="hidden" name="coder" value={chosen} />
      {CODERS.map(
        ({ value, Fields }) =>
          // All stay mounted, so that a look at another coder loses nothing typed.
          Fields && (
            <fieldset key={value} hidden={value !== chosen} disabled={value !== chosen} className="min-w-0">
              <Fields project={project} />
            </fieldset>
          ),
      )}
    </>
  );
}

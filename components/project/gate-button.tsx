"use client";

import { useMutation } from "@tanstack/react-query";
import { GitPullRequest } from "lucide-react";
import { useRouter } from "next/navigation";
import { useId, useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { loadedStandards, type OpenProject } from "./use-project";

const USUAL_BASES = ["main", "master", "trunk", "develop"];

function GateDialog({ project, onClose }: { project: OpenProject; onClose: () => void }): ReactNode {
  const router = useRouter();
  const listId = useId();
  const { branches } = project.settings;
  const [base, setBase] = useState(USUAL_BASES.find((name) => branches.includes(name)) ?? "");
  const gate = useMutation(useTRPC().runs.gate.mutationOptions({ onSuccess: ({ id }) => router.push(links.run(id)) }));
  return (
    <FormDialog
      title="Run the gate"
      description="Shows what the files as they stand, uncommitted edits included, make worse or better than the base. It changes nothing."
      submitLabel="Run the gate"
      busy={gate.isPending || gate.isSuccess}
      error={gate.error}
      onSubmit={() => gate.mutate({ projectId: project.id, base: base.trim() })}
      onClose={onClose}
    >
      <TextField
        label="Base"
        hint="The branch that this work would be merged into. A tag or a commit will do too."
        mono
        required
        list={listId}
        value={base}
        onChange={setBase}
      />
      <datalist id={listId}>
        {branches.map((branch) => (
          <option key={branch} value={branch} />
        ))}
      </datalist>
    </FormDialog>
  );
}

export function GateButton({ project }: { project: OpenProject }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        needs="operator"
        icon={GitPullRequest}
        disabled={loadedStandards(project).length === 0}
        onClick={() => setOpen(true)}
      >
        Gate
      </Button>
      {open && <GateDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}

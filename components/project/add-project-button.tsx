"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ComponentProps, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";

function AddProjectDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const [path, setPath] = useState("");
  const add = useMutation(
    useTRPC().projects.add.mutationOptions({ onSuccess: ({ id }) => router.push(links.project(id)) }),
  );
  return (
    <FormDialog
      title="Add a project"
      description="Runs work on a private copy. Your source changes only when you apply a run's change."
      submitLabel="Add project"
      busy={add.isPending || add.isSuccess}
      error={add.error}
      onSubmit={() => add.mutate({ path })}
      onClose={onClose}
    >
      <TextField
        label="Folder or git URL"
        hint="The root of a repository on the machine where Onus runs, or a URL to clone. URL#branch follows that branch."
        placeholder="~/code/my-project"
        mono
        required
        value={path}
        onChange={setPath}
      />
    </FormDialog>
  );
}

export function AddProjectButton(button: ComponentProps<typeof Button>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="admin" icon={Plus} onClick={() => setOpen(true)} {...button} />
      {open && <AddProjectDialog onClose={() => setOpen(false)} />}
    </>
  );
}

"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import type { Project } from "@/server/catalog/projects";

export function RemoveProjectButton({ project }: { project: Project }): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const queryClient = useQueryClient();
  const [open, setOpen] = useState(false);
  const remove = useMutation(
    trpc.projects.remove.mutationOptions({
      onSuccess: () => {
        queryClient.removeQueries(trpc.projects.list.queryFilter());
        router.push(links.projects);
      },
    }),
  );
  return (
    <>
      <Button needs="admin" variant="ghost" onClick={() => setOpen(true)}>
        Remove project
      </Button>
      {open && (
        <FormDialog
          title={`Remove ${project.name}?`}
          description="It leaves the lists. Its folder, its onus.json and its runs stay, and adding the folder again brings it back."
          submitLabel="Remove project"
          danger
          busy={remove.isPending || remove.isSuccess}
          error={remove.error}
          onSubmit={() => remove.mutate({ id: project.id })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

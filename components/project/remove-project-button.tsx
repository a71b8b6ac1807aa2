"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import type { Project } from "@/server/projects/project";

export function RemoveProjectButton({ project }: { project: Project }): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const queryClient = useQueryClient();
  const [open, setOpen] = useState(false);
  const remove = useMutation(
    trpc.projects.remove.mutationOptions({
      onSuccess: () => {
        queryClient.removeQueries(trpc.projects.list.queryFilter());
        void queryClient.invalidateQueries({
          ...trpc.projects.get.queryFilter({ id: project.id }),
          refetchType: "none",
        });
        router.push(links.projects);
      },
    }),
  );
  return (
    <>
      <Button needs="admin" variant="danger" onClick={() => setOpen(true)}>
        Remove project
      </Button>
      {open && (
        <FormDialog
          title={`Remove ${project.name}?`}
          description="It leaves the lists, and its waiting runs are cancelled. Its folder, its onus.json and its past runs stay. Only adding it again brings it back."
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

"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { standardName, type StandardRef } from "@/server/standards/provision-ref";
import type { Uses } from "@/server/standards/store/uses";

interface DialogProps {
  standard: StandardRef;
  onClose: () => void;
}

/** Leaves the standard's screen. What was cached under its name may no longer be stored, so none of it is asked for again. */
function useLeave(): (href: string) => void {
  const [router, queryClient, trpc] = [useRouter(), useQueryClient(), useTRPC()];
  return (href) => {
    router.replace(href);
    queryClient.removeQueries(trpc.standards.pathFilter());
    void queryClient.invalidateQueries({ refetchType: "none" });
  };
}

function Projects({ projects }: { projects: Uses["boundBy"] }): ReactNode {
  return projects.map(({ id, name }, place) => (
    <span key={id}>
      {place > 0 && ", "}
      <Link href={links.projectSettings(id)} className="link">
        {name}
      </Link>
    </span>
  ));
}

export function RenameDialog({ standard, revisions, onClose }: DialogProps & { revisions: number }): ReactNode {
  const [trpc, leave] = [useTRPC(), useLeave()];
  const { boundBy = [] } = useQuery(trpc.standards.uses.queryOptions(standard, { gcTime: 0 })).data ?? {};
  const [to, setTo] = useState(standard);
  const [wantsAll, setWantsAll] = useState(true);
  const mayTakeAll = revisions > 1 && to.revision === standard.revision;
  const rename = useMutation(
    trpc.standards.rename.mutationOptions({
      onSuccess: () => leave(links.standard({ id: to.id.trim(), revision: to.revision.trim() })),
    }),
  );
  return (
    <FormDialog
      title={`Rename ${standardName(standard)}`}
      description="Its corrections, licence and consents go with it. Past runs keep the name that they were judged by."
      submitLabel="Rename"
      busy={rename.isPending || rename.isSuccess}
      error={rename.error}
      onSubmit={() =>
        rename.mutate(mayTakeAll && wantsAll ? { standard: { id: standard.id }, to: { id: to.id } } : { standard, to })
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[minmax(0,1fr)_10rem]">
        <TextField label="Id" required maxLength={120} value={to.id} onChange={(id) => setTo({ ...to, id })} />
        <TextField
          label="Revision"
          required
          maxLength={120}
          value={to.revision}
          onChange={(revision) => setTo({ ...to, revision })}
        />
      </div>
      {mayTakeAll && (
        <Checkbox label={`Give all ${revisions} revisions the new id`} checked={wantsAll} onChange={setWantsAll} />
      )}
      {boundBy.length > 0 && (
        <Notice>
          It is bound by <Projects projects={boundBy} />. The old name goes on working there, and a project’s page
          offers the new one.
        </Notice>
      )}
    </FormDialog>
  );
}

export function RemoveDialog({ standard, onClose }: DialogProps): ReactNode {
  const [trpc, leave] = [useTRPC(), useLeave()];
  const uses = useQuery(trpc.standards.uses.queryOptions(standard, { gcTime: 0 }));
  const remove = useMutation(trpc.standards.remove.mutationOptions({ onSuccess: () => leave(links.standards) }));
  const name = standardName(standard);
  if (!remove.isSuccess && uses.data?.boundBy.length !== 0) {
    return (
      <Dialog title={uses.data ? `${name} is in use` : `Remove ${name}?`} onClose={onClose}>
        <Loaded query={uses} rows={2}>
          {({ boundBy }) => (
            <p>
              It is bound by <Projects projects={boundBy} />. Switch or unbind it there, and it can be removed.
            </p>
          )}
        </Loaded>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={`Remove ${name}?`}
      description="It leaves the lists, and its licence and consents end. If a run or a project may have used it, its text is kept for them. Otherwise it is deleted, with its corrections."
      submitLabel="Remove"
      danger
      busy={remove.isPending || remove.isSuccess}
      error={remove.error}
      onSubmit={() => remove.mutate({ standard })}
      onClose={onClose}
    />
  );
}

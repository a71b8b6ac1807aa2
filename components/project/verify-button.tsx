"use client";

import { useMutation } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/fields";
import { unlessEmpty } from "./form-values";
import { SectionField } from "./section-field";
import { loadedStandards, type OpenProject } from "./use-project";

interface VerifyProps {
  project: OpenProject;
  /** The standard to offer first. */
  standardId?: string;
}

function VerifyDialog({ project, standardId: offered, onClose }: VerifyProps & { onClose: () => void }): ReactNode {
  const router = useRouter();
  const standards = loadedStandards(project);
  const [{ standardId, section }, setScope] = useState({
    standardId: offered ?? (standards.length > 1 ? "" : (standards[0]?.id ?? "")),
    section: "",
  });
  const verify = useMutation(
    useTRPC().runs.verify.mutationOptions({ onSuccess: ({ id }) => router.push(links.run(id)) }),
  );
  return (
    <FormDialog
      title="Verify the project"
      description="Judges the files as they stand, uncommitted edits included, and changes nothing."
      submitLabel="Verify"
      busy={verify.isPending || verify.isSuccess}
      error={verify.error}
      onSubmit={() =>
        verify.mutate({ projectId: project.id, standardId: unlessEmpty(standardId), section: unlessEmpty(section) })
      }
      onClose={onClose}
    >
      {standards.length > 1 && (
        <SelectField label="Standard" value={standardId} onChange={(id) => setScope({ standardId: id, section: "" })}>
          <option value="">All bound standards, with a verdict for each</option>
          {standards.map(({ id, revision }) => (
            <option key={id} value={id}>
              {id} {revision}
            </option>
          ))}
        </SelectField>
      )}
      {standardId !== "" && (
        <SectionField
          label="Scope"
          standards={standards.filter(({ id }) => id === standardId)}
          none="Every provision that the project declares or binds"
          value={section}
          onChange={(chosen) => setScope({ standardId, section: chosen })}
        />
      )}
    </FormDialog>
  );
}

export function VerifyButton({ project, standardId, isNextStep }: VerifyProps & { isNextStep?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        needs="operator"
        variant={isNextStep ? "primary" : "secondary"}
        icon={ShieldCheck}
        disabled={loadedStandards(project).length === 0}
        onClick={() => setOpen(true)}
      >
        {isNextStep ? "Verify now" : "Verify"}
      </Button>
      {open && <VerifyDialog project={project} standardId={standardId} onClose={() => setOpen(false)} />}
    </>
  );
}

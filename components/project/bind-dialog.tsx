"use client";

import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { StandardField } from "@/components/standard/standard-field";
import { UploadDialog } from "@/components/standard/upload-dialog";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import type { BoundStandard } from "@/server/projects/config/config";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";
import { counterpartsOf } from "@/server/standards/revisions/counterpart";
import { SwitchPlan } from "./switch-plan";
import { useSave, type OpenProject } from "./use-project";

interface BindDialogProps {
  project: OpenProject;
  /** The binding that is to be replaced. */
  switching?: BoundStandard;
  /** What to offer first. */
  suggested?: StandardRef;
  onClose: () => void;
}

export function BindDialog({ project, switching, suggested, onClose }: BindDialogProps): ReactNode {
  const stored = useQuery(useTRPC().standards.list.queryOptions());
  const { save, status } = useSave(project, onClose);
  const [picked, setPicked] = useState(suggested);
  const [copyIntoProject, setCopyIntoProject] = useState(!switching || switching.path !== undefined);
  const [carryOver, setCarryOver] = useState(true);
  const [uploading, setUploading] = useState(false);
  const title = switching ? `Switch from ${standardName(switching)}` : "Bind a standard";
  if (!stored.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <Loaded query={stored}>{() => null}</Loaded>
      </Dialog>
    );
  }

  const bound = project.settings.config.standards;
  const isMissing = project.settings.unavailable.some(({ id }) => id === switching?.id);
  const likely = switching ? counterpartsOf(switching, stored.data) : stored.data;
  const chosen =
    picked ??
    likely.find((each) => !bound.some((one) => isSameStandard(one, each))) ??
    likely[0] ??
    (isMissing ? undefined : switching);
  if (uploading || !chosen) {
    return (
      <UploadDialog
        initial={switching && { id: switching.id, revision: chosen ? "" : switching.revision }}
        onAdded={(added) => {
          setPicked(added);
          setUploading(false);
        }}
        onClose={chosen ? () => setUploading(false) : onClose}
      />
    );
  }

  const standard = { id: chosen.id, revision: chosen.revision };
  const replaced = bound.find((each) => each.id === (switching ?? chosen).id && !isSameStandard(each, chosen));
  return (
    <FormDialog
      title={title}
      submitLabel={replaced ? "Switch revision" : "Bind"}
      onSubmit={() => save({ action: "bind", standard, replaces: switching?.id, copyIntoProject, carryOver })}
      onClose={onClose}
      {...status}
    >
      <div className="flex items-end gap-2">
        <StandardField
          label={switching ? "Switch to" : "Standard"}
          className="flex-1"
          standards={stored.data}
          value={chosen}
          onChange={setPicked}
        />
        <Button icon={Upload} onClick={() => setUploading(true)}>
          Upload another
        </Button>
      </div>
      <Checkbox
        label="Keep a copy in the project"
        hint="Saved under standards/, so that another machine or CI needs no upload. Clear it if the text may not be shared."
        checked={copyIntoProject}
        onChange={setCopyIntoProject}
      />
      {replaced && (
        <SwitchPlan
          projectId={project.id}
          from={replaced}
          to={standard}
          carryOver={carryOver}
          onCarryOver={setCarryOver}
        />
      )}
    </FormDialog>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { UploadDialog } from "@/components/standard/upload-dialog";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Checkbox, SelectField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import type { BoundStandard } from "@/server/projects/config/config";
import type { StandardRef } from "@/server/standards/provision-ref";
import { SwitchPlan } from "./switch-plan";
import { useSave, type OpenProject } from "./use-project";

interface BindDialogProps {
  project: OpenProject;
  /** The binding whose revision is to change. */
  switching?: BoundStandard;
  onClose: () => void;
}

function keyOf({ id, revision }: StandardRef): string {
  return JSON.stringify([id, revision]);
}

export function BindDialog({ project, switching, onClose }: BindDialogProps): ReactNode {
  const stored = useQuery(useTRPC().standards.list.queryOptions());
  const { save, status } = useSave(project, onClose);
  const [chosenKey, setChosenKey] = useState("");
  const [copyIntoProject, setCopyIntoProject] = useState(!switching || switching.path !== undefined);
  const [carryOver, setCarryOver] = useState(true);
  const [uploading, setUploading] = useState(false);
  const title = switching ? `Switch the revision of ${switching.id}` : "Bind a standard";
  if (!stored.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <Loaded query={stored}>{() => null}</Loaded>
      </Dialog>
    );
  }

  const bound = project.settings.config.standards;
  const offered = stored.data.filter((each) => !switching || each.id === switching.id);
  const chosen =
    offered.find((each) => keyOf(each) === chosenKey) ??
    offered.find((each) => !bound.map(keyOf).includes(keyOf(each))) ??
    offered[0];
  if (uploading || !chosen) {
    return (
      <UploadDialog
        initial={switching && { id: switching.id, revision: chosen ? "" : switching.revision }}
        onAdded={(added) => {
          setChosenKey(keyOf(added));
          setUploading(false);
        }}
        onClose={chosen ? () => setUploading(false) : onClose}
      />
    );
  }

  const replaced = bound.find(({ id, revision }) => id === chosen.id && revision !== chosen.revision);
  return (
    <FormDialog
      title={title}
      submitLabel={replaced ? "Switch revision" : "Bind"}
      onSubmit={() =>
        save({ action: "bind", standard: { id: chosen.id, revision: chosen.revision }, copyIntoProject, carryOver })
      }
      onClose={onClose}
      {...status}
    >
      <div className="flex items-end gap-2">
        <SelectField label="Standard" className="flex-1" value={keyOf(chosen)} onChange={setChosenKey}>
          {offered.map((each) => (
            <option key={keyOf(each)} value={keyOf(each)}>
              {each.id} {each.revision} · {each.title}
            </option>
          ))}
        </SelectField>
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
          from={replaced.revision}
          to={{ id: chosen.id, revision: chosen.revision }}
          carryOver={carryOver}
          onCarryOver={setCarryOver}
        />
      )}
    </FormDialog>
  );
}

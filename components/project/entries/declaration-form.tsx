"use client";

import { useState, type ReactNode } from "react";
import { unlessEmpty } from "@/components/project/form-values";
import { SectionField } from "@/components/project/section-field";
import { useSave } from "@/components/project/use-project";
import { FormDialog } from "@/components/ui/dialog";
import { Choice, TextArea } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { APPLICABILITIES } from "@/components/ui/vocabulary";
import type { Declaration } from "@/server/projects/config/config";
import { withoutPin } from "@/server/projects/config/pin";
import { DeviationHint } from "./deviation-hint";
import { ProvisionPicker } from "./provision-picker";
import { ScopeFields, standardsIn, type EntryFormProps, type Scope } from "./scope-fields";

const SUBJECTS = [
  { value: "provision", label: "One provision" },
  { value: "section", label: "A whole section" },
] as const;
const STANCES = [
  { value: "APPLICABLE", label: APPLICABILITIES.APPLICABLE.word, hint: "The code must meet it." },
  { value: "NOT_APPLICABLE", label: APPLICABILITIES.NOT_APPLICABLE.word, hint: "Runs leave it out, and say why." },
] as const;

export function DeclarationForm({ project, index, initial, onClose }: EntryFormProps<Declaration>): ReactNode {
  const { save, status } = useSave(project, onClose);
  const [scope, setScope] = useState<Scope>({ standard: initial.standard, revision: initial.revision });
  const [subject, setSubject] = useState<"provision" | "section">(initial.section ? "section" : "provision");
  const [names, setNames] = useState(initial.provision ? [initial.provision] : []);
  const [section, setSection] = useState(withoutPin(initial.section ?? ""));
  const [applicability, setApplicability] = useState(initial.applicability ?? "APPLICABLE");
  const [reason, setReason] = useState(initial.reason ?? "");
  const standards = standardsIn(project, scope);
  const problem = project.settings.problems.find((each) => each.kind === "declaration" && each.index === index);
  const target = subject === "section" ? { section } : { provision: names[0] };
  // Saving declares the section as it now reads, in the standard that is shown.
  const standard = scope.standard ?? (subject === "section" && standards.length === 1 ? standards[0]?.id : undefined);
  const entry = { ...scope, standard, ...target, applicability, reason: unlessEmpty(reason.trim()) };
  return (
    <FormDialog
      title={index === undefined ? "Declare applicability" : "Edit the declaration"}
      submitLabel="Save"
      onSubmit={() => save({ action: "declare", index, entry })}
      onClose={onClose}
      {...status}
    >
      {problem && <Notice tone="warn">{problem.message}</Notice>}
      <ScopeFields project={project} value={scope} onChange={setScope} />
      <Choice label="Subject" hideLabel options={SUBJECTS} value={subject} onChange={setSubject} />
      {subject === "section" ? (
        <SectionField label="Section" standards={standards} value={section} onChange={setSection} />
      ) : (
        <ProvisionPicker standards={standards} names={names} onChange={setNames} />
      )}
      <Choice label="Applicability" options={STANCES} value={applicability} onChange={setApplicability} />
      {applicability === "NOT_APPLICABLE" && <DeviationHint />}
      <TextArea
        label="Reason"
        hint={`${applicability === "APPLICABLE" ? "Optional" : "Required"}. It is quoted in the trail of each run that it decides.`}
        rows={2}
        required={applicability === "NOT_APPLICABLE"}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Choice, SelectField, TextArea, TextField } from "@/components/ui/fields";
import { Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import { MODALITIES } from "@/components/ui/vocabulary";
import {
  correctionName,
  MAX_CORRECTION_TEXT,
  type Correction,
  type CorrectionOf,
  type KeywordRef,
} from "@/server/standards/corrections/correction";
import type { Modality } from "@/server/standards/document";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { ProvisionDetail } from "@/server/standards/store/provision-detail";
import type { OutlineEntry } from "@/server/standards/store/standard-text";
import { sectionName } from "../section-name";
import { useCorrect, useUndo } from "./use-corrections";

export interface Opened {
  standard: StandardRef;
  onClose: () => void;
}
interface Statement {
  text: string;
  modality: Modality;
}

const FORCES = (["SHALL", "SHOULD", "MAY"] as const).map((value) => ({ value, label: MODALITIES[value].word }));

export function ReasonField(field: { value: string; onChange: (reason: string) => void }): ReactNode {
  return (
    <TextArea
      label="Reason"
      hint="It is kept in the audit trail, and in each run that relies on it."
      rows={2}
      required
      maxLength={2000}
      {...field}
    />
  );
}

function StatementFields({ value, onChange }: { value: Statement; onChange: (value: Statement) => void }): ReactNode {
  return (
    <>
      <TextArea
        label="Text"
        rows={5}
        required
        maxLength={MAX_CORRECTION_TEXT}
        value={value.text}
        onChange={(text) => onChange({ ...value, text })}
      />
      <Choice
        label="Force"
        options={FORCES}
        value={value.modality}
        onChange={(modality) => onChange({ ...value, modality })}
      />
    </>
  );
}

interface AddDialogProps extends Opened {
  /** Those to choose from. */
  sections: OutlineEntry[];
  section?: string;
  settles?: KeywordRef;
  initial?: Statement;
}

export function AddDialog({ standard, sections, settles, initial, onClose, ...given }: AddDialogProps): ReactNode {
  const { run, status } = useCorrect(standard, onClose);
  const [section, setSection] = useState(settles?.section ?? given.section ?? sections[0]?.number ?? "");
  const [statement, setStatement] = useState<Statement>(initial ?? { text: "", modality: "SHALL" });
  const [label, setLabel] = useState("");
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={settles ? `Make a provision in section ${section}` : "Add a provision"}
      description="It joins the provisions of its section. No other label changes."
      submitLabel="Add provision"
      onSubmit={() => run({ action: "add", section, label: label.trim() || undefined, ...statement, settles, reason })}
      onClose={onClose}
      {...status}
    >
      {!settles && (
        <SelectField label="Section" value={section} onChange={setSection}>
          {sections.map((each) => (
            <option key={each.number} value={each.number}>
              {sectionName(each)}
            </option>
          ))}
        </SelectField>
      )}
      <StatementFields value={statement} onChange={setStatement} />
      <TextField
        label="Label"
        hint="Only if the standard prints one. Otherwise it gets the next of its section."
        maxLength={120}
        value={label}
        onChange={setLabel}
      />
      <ReasonField value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function SettleDialog({ keyword, ...opened }: Opened & { keyword: KeywordRef }): ReactNode {
  const suggestion = useQuery(useTRPC().standards.suggestion.queryOptions({ standard: opened.standard, keyword }));
  if (suggestion.data) return <AddDialog {...opened} sections={[]} settles={keyword} initial={suggestion.data} />;
  return (
    suggestion.error && (
      <Dialog title="Make a provision" onClose={opened.onClose}>
        <Loaded query={suggestion}>{() => null}</Loaded>
      </Dialog>
    )
  );
}

export function CorrectDialog({ standard, provision, onClose }: Opened & { provision: ProvisionDetail }): ReactNode {
  const { run, status } = useCorrect(standard, onClose);
  const { label, section, instanceId, text, modality } = provision;
  const [statement, setStatement] = useState<Statement>({ text, modality: modality ?? "SHALL" });
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={`Correct ${label}`}
      description="Make it say what the standard says. What is bound to its label follows it; earlier runs keep the words that they were judged on."
      submitLabel="Save correction"
      onSubmit={() => run({ action: "correct", section, provision: instanceId, ...statement, reason })}
      onClose={onClose}
      {...status}
    >
      <StatementFields value={statement} onChange={setStatement} />
      <ReasonField value={reason} onChange={setReason} />
    </FormDialog>
  );
}

interface DismissDialogProps extends Opened {
  title: string;
  quotation: string;
  subject: Omit<CorrectionOf<"dismiss">, "reason"> | Omit<CorrectionOf<"dismiss-keyword">, "reason">;
}

export function DismissDialog({ standard, title, quotation, subject, onClose }: DismissDialogProps): ReactNode {
  const { run, status } = useCorrect(standard, onClose);
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={title}
      description="This says that the words require nothing of any project. It can make a verdict compliant, and each run says that it relied on it."
      submitLabel="Dismiss"
      danger
      onSubmit={() => run({ ...subject, reason })}
      onClose={onClose}
      {...status}
    >
      <blockquote className="line-clamp-6 border-l-2 pl-3 wrap-anywhere">{quotation}</blockquote>
      <ReasonField value={reason} onChange={setReason} />
    </FormDialog>
  );
}

interface UndoDialogProps extends Opened {
  id: string;
  correction: Correction;
}

export function UndoDialog({ standard, id, correction, onClose }: UndoDialogProps): ReactNode {
  const { run, status } = useUndo(standard, () => {
    setUrlParams({ provision: null, tab: "report" });
    onClose();
  });
  return (
    <FormDialog
      title={`Undo ${correctionName(correction)}?`}
      description="The text reads again as it was extracted. A project that has saved this correction keeps it until its corrections are saved again."
      submitLabel="Undo"
      onSubmit={() => run(id)}
      onClose={onClose}
      {...status}
    />
  );
}

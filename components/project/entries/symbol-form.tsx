"use client";

import { useState, type ReactNode } from "react";
import { linesOf, unlessEmpty } from "@/components/project/form-values";
import { useSave } from "@/components/project/use-project";
import { FormDialog } from "@/components/ui/dialog";
import { TextArea, TextField } from "@/components/ui/fields";
import type { SymbolBinding } from "@/server/projects/config/config";
import { ProvisionPicker } from "./provision-picker";
import { ScopeFields, standardsIn, type EntryFormProps, type Scope } from "./scope-fields";

export function SymbolForm({ project, index, initial, onClose }: EntryFormProps<SymbolBinding>): ReactNode {
  const { save, status } = useSave(project, onClose);
  const [scope, setScope] = useState<Scope>({ standard: initial.standard, revision: initial.revision });
  const [names, setNames] = useState(initial.provision ? [initial.provision] : []);
  const [symbol, setSymbol] = useState(initial.symbol ?? "");
  const [files, setFiles] = useState(initial.files?.join("\n") ?? "");
  const entry = {
    ...scope,
    provision: names[0],
    files: unlessEmpty(linesOf(files)),
    symbol: unlessEmpty(symbol.trim()),
  };
  return (
    <FormDialog
      title={index === undefined ? "Bind a symbol" : "Edit the symbol binding"}
      description="Says where the source holds a value that a provision fixes. Give the symbol, its files, or both."
      submitLabel="Save"
      onSubmit={() => save({ action: "symbol", index, entry })}
      onClose={onClose}
      {...status}
    >
      <ScopeFields project={project} value={scope} onChange={setScope} />
      <ProvisionPicker standards={standardsIn(project, scope)} names={names} onChange={setNames} />
      <TextField
        label="Symbol"
        placeholder="MAX_PAYLOAD"
        mono
        required={!entry.files}
        value={symbol}
        onChange={setSymbol}
      />
      <TextArea
        label="Files"
        hint="One a line, from the project's root."
        rows={2}
        mono
        value={files}
        onChange={setFiles}
      />
    </FormDialog>
  );
}

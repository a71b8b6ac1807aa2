"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { z } from "zod";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { useKept } from "@/components/ui/use-kept";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Counterexample } from "@/server/projects/config/config";
import { deriveEdit, editedText, type Replacement } from "@/server/projects/counterexamples/derive-edit";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";

/** A file as it was read, and as it has been edited. */
export interface Texts {
  original: string;
  edited: string;
}

const keptEditSchema = z.object({ file: z.string(), find: z.string(), replace: z.string() });
type KeptEdit = z.infer<typeof keptEditSchema>;

export interface Draft {
  file: string | null;
  chooseFile: (file: string) => void;
  texts: Loadable<Texts>;
  setEdited: (edited: string) => void;
  replacement: Replacement | null;
  note: string;
  setNote: (note: string) => void;
  /** The edit that it opened with, if that does not fit its file any more. */
  misfit: (KeptEdit & { isSaved: boolean }) | null;
  /** Something was typed since it was opened or saved. */
  isTouched: boolean;
  /** Once it is saved, or given up. */
  forget: () => void;
}

/** The source that is being edited. It starts with the last unsaved edit made, or else the stored one. */
export function useDraft(projectId: string, provision: ProvisionRef, stored: Counterexample | undefined): Draft {
  const key = JSON.stringify([projectId, refKey(provision), stored?.file, stored?.find, stored?.replace]);
  const [unsaved, keepEdit] = useKept(`counterexample ${key}`, keptEditSchema);
  const [note, keepNote] = useKept(`counterexample note ${key}`, z.string());
  const [{ opened, wasUnsaved }] = useState({ opened: unsaved ?? stored, wasUnsaved: unsaved !== null });
  const [asked, setAsked] = useUrlState("file");
  const [file, setFile] = useState(opened?.file ?? asked);
  // By file, so that a look at another one loses nothing.
  const [typed, setTyped] = useState<ReadonlyMap<string, Texts>>(new Map());
  const { data, error, refetch } = useQuery(
    useTRPC().counterexamples.source.queryOptions(file ? { projectId, file } : skipToken, {
      staleTime: Infinity,
      gcTime: 0,
    }),
  );
  const initial = useMemo(() => {
    if (data === undefined) return undefined;
    const edited = opened?.file === file ? editedText(data, opened) : data;
    return { original: data, edited: edited ?? data, isStale: edited === null };
  }, [data, file, opened]);
  const texts = typed.get(file ?? "") ?? initial;
  const isPending = wasUnsaved ? unsaved !== null : stored?.find === opened?.find;
  const isMisfit = isPending && opened?.file === file && (initial?.isStale || error !== null);
  return {
    file,
    chooseFile: (chosen) => {
      setFile(chosen);
      setAsked(chosen);
    },
    texts: { data: texts, error, refetch },
    setEdited: (edited) => {
      if (!file || !texts) return;
      setTyped(new Map(typed).set(file, { original: texts.original, edited }));
      const edit = deriveEdit(texts.original, edited);
      keepEdit(edit && { file, ...edit });
    },
    replacement: useMemo(() => (texts ? deriveEdit(texts.original, texts.edited) : null), [texts]),
    note: note ?? stored?.note ?? "",
    setNote: keepNote,
    misfit: opened && isMisfit ? { ...opened, isSaved: !wasUnsaved } : null,
    isTouched: unsaved !== null || note !== null,
    forget: () => {
      keepEdit(null);
      keepNote(null);
    },
  };
}

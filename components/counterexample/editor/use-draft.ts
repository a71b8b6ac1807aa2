"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTRPC } from "@/components/trpc";
import type { Loadable } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Counterexample } from "@/server/projects/config/config";
import { deriveEdit, editedText, type Replacement } from "@/server/projects/counterexamples/derive-edit";

/** A file as it was read, and as it has been edited. */
export interface Texts {
  original: string;
  edited: string;
}

export interface Draft {
  file: string | null;
  chooseFile: (file: string) => void;
  texts: Loadable<Texts>;
  setEdited: (edited: string) => void;
  replacement: Replacement | null;
  /** The stored edit does not fit its file any more. */
  isStale: boolean;
}

/** The source that is being edited, which starts with the stored edit made. */
export function useDraft(projectId: string, stored: Counterexample | undefined): Draft {
  const [asked, setAsked] = useUrlState("file");
  const [file, setFile] = useState(stored?.file ?? asked);
  // By file, so that a look at another one loses nothing.
  const [typed, setTyped] = useState<ReadonlyMap<string, Texts>>(new Map());
  const [opened] = useState(stored);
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
  return {
    file,
    chooseFile: (chosen) => {
      setFile(chosen);
      setAsked(chosen);
    },
    texts: { data: texts, error, refetch },
    setEdited: (edited) => file && texts && setTyped(new Map(typed).set(file, { original: texts.original, edited })),
    replacement: useMemo(() => (texts ? deriveEdit(texts.original, texts.edited) : null), [texts]),
    isStale: initial?.isStale === true && stored?.find === opened?.find,
  };
}

"use client";

import { Check, Play } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { OpenProject } from "@/components/project/use-project";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { MAX_EDIT_CHARACTERS, type Counterexample } from "@/server/projects/config/config";
import { changedLines, editedText } from "@/server/projects/counterexamples/derive-edit";
import type { Hit } from "@/server/standards/store/find-provisions";
import { linesBetween } from "../diff-lines";
import { EditDiff } from "../edit-diff";
import { SourcePanel } from "./source-panel";
import { TrialView } from "./trial-view";
import { useDraft, type Draft, type Texts } from "./use-draft";
import { useStore, type OnSaved } from "./use-store";
import { useTrial } from "./use-trial";

function DraftDiff({ file, texts: { original, edited } }: { file: string; texts: Texts }): ReactNode {
  const shown = useMemo(
    () => ({ lines: linesBetween(original, edited), line: changedLines(original, edited).start + 1 }),
    [original, edited],
  );
  return <EditDiff file={file} {...shown} />;
}

function StaleNotice({ file, find, replace, isSaved }: NonNullable<Draft["misfit"]>): ReactNode {
  return (
    <>
      <Notice tone="warn" title={`${isSaved ? "The saved" : "Your unsaved"} edit no longer fits`}>
        The text that it replaces is not in the file exactly once. Make the edit again, and save it.
      </Notice>
      <EditDiff file={file} lines={linesBetween(find, replace)} />
    </>
  );
}

interface DraftEditorProps {
  project: OpenProject;
  provision: Hit;
  /** The entry that a save replaces, and its place. */
  stored: Counterexample | undefined;
  index: number | undefined;
  onSaved: OnSaved;
  /** Opens it afresh. */
  onDiscarded: () => void;
}

export function DraftEditor({ project, provision, stored, index, onSaved, onDiscarded }: DraftEditorProps): ReactNode {
  const draft = useDraft(project.id, provision, stored);
  const { file, replacement, note, setNote } = draft;
  const texts = draft.texts.data;
  const isTooLong =
    replacement !== null && Math.max(replacement.find.length, replacement.replace.length) > MAX_EDIT_CHARACTERS;
  // A stored edit that is left alone keeps the words that its author wrote.
  const kept = stored?.file === file && texts && editedText(texts.original, stored) === texts.edited ? stored : null;
  const { find, replace } = kept ?? replacement ?? { find: "", replace: "" };
  const edit = file && replacement && !isTooLong ? { file, find, replace } : null;
  const trial = useTrial(project.id, provision);
  const store = useStore(project, provision, index, (entry, at) => {
    draft.forget();
    onSaved(entry, at);
  });
  const discard = (): void => {
    draft.forget();
    onDiscarded();
  };
  const isSaved = kept !== null && (kept.note ?? "") === note.trim() && store.isBound;
  return (
    <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_minmax(24rem,36%)]">
      <SourcePanel projectId={project.id} draft={draft} />
      <Panel padded title="Your edit">
        <div className="flex flex-col gap-4">
          {draft.misfit && <StaleNotice {...draft.misfit} />}
          {edit && texts && <DraftDiff file={edit.file} texts={texts} />}
          {isTooLong && (
            <Notice tone="warn" title="The edit is too long">
              From its first change to its last, it may span {MAX_EDIT_CHARACTERS.toLocaleString("en")} characters. Keep
              the changes close together.
            </Notice>
          )}
          {!replacement && (
            <p className="rounded-md border border-dashed px-3 py-4 text-muted">
              {file ? "Change the source" : "Choose a file, and change it"} so that it breaks {provision.label} and
              still builds: loosen a limit, say, or take out a check. The diff shows here.
            </p>
          )}
          <TextField
            label="Note"
            hint="What the edit gets wrong, in a few words. Optional."
            value={note}
            onChange={setNote}
          />
          <div className="flex flex-wrap items-center gap-2">
            <Button
              variant="primary"
              icon={Play}
              disabled={!edit}
              busy={trial.isBusy}
              onClick={() => edit && trial.start(edit)}
            >
              Try it
            </Button>
            <Button
              disabled={!edit || isSaved}
              busy={store.isBusy}
              onClick={() => edit && store.save({ ...edit, note })}
            >
              Save
            </Button>
            {draft.isTouched && !isSaved && (
              <Button variant="ghost" onClick={discard}>
                Discard
              </Button>
            )}
            <p role="status" className="flex items-center gap-1 text-xs text-muted">
              {isSaved && <Check aria-hidden size={14} className="shrink-0" />}
              {isSaved
                ? `Saved in onus.json.${store.hasSaved ? " Verify to have it count." : ""}`
                : edit && "Not saved yet."}
            </p>
          </div>
          <ErrorNotice error={store.error} />
          <TrialView trial={trial} edit={edit} />
        </div>
      </Panel>
    </div>
  );
}

"use client";

import { FolderSearch, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loading } from "@/components/ui/states";
import { spelledOut } from "@/server/platform/words";
import { FilePicker } from "./file-picker";
import { SourceEditor } from "./source-editor";
import type { Draft } from "./use-draft";

export function SourcePanel({ projectId, draft }: { projectId: string; draft: Draft }): ReactNode {
  const [isPicking, setPicking] = useState(false);
  const { file, chooseFile, setEdited } = draft;
  const { data: texts, error } = draft.texts;
  if (file === null || isPicking) {
    return (
      <Panel
        title="Choose a source file"
        actions={
          file && (
            <Button size="sm" onClick={() => setPicking(false)}>
              Back to the editor
            </Button>
          )
        }
      >
        <FilePicker
          projectId={projectId}
          onChoose={(chosen) => {
            chooseFile(chosen);
            setPicking(false);
          }}
        />
      </Panel>
    );
  }
  return (
    <Panel
      title={<code className="text-[13px]">{spelledOut(file)}</code>}
      className="overflow-hidden"
      actions={
        <>
          {texts && texts.edited !== texts.original && (
            <Button size="sm" variant="ghost" icon={Undo2} onClick={() => setEdited(texts.original)}>
              Undo all
            </Button>
          )}
          <Button size="sm" icon={FolderSearch} onClick={() => setPicking(true)}>
            Another file
          </Button>
        </>
      }
    >
      {texts && <SourceEditor key={file} file={file} texts={texts} onChange={setEdited} />}
      {!texts && (error ? <ErrorNotice error={error} className="m-4" /> : <Loading rows={8} />)}
    </Panel>
  );
}

"use client";

import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, TextArea } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { linesOf } from "./form-values";
import { useSave, type OpenProject } from "./use-project";

const PURPOSES = [
  { purpose: "build", word: "Build" },
  { purpose: "test", word: "Test" },
] as const;

function CommandsDialog({ project, onClose }: { project: OpenProject; onClose: () => void }): ReactNode {
  const { config, probed, commands } = project.settings;
  const { save, status } = useSave(project, onClose);
  const textOf = (wanted: "build" | "test"): string =>
    commands.flatMap(({ purpose, command }) => (purpose === wanted ? [command] : [])).join("\n");
  const [texts, setTexts] = useState({ build: textOf("build"), test: textOf("test") });
  const [detect, setDetect] = useState(false);
  const found = [...probed.build, ...probed.test];
  const listOf = (purpose: "build" | "test"): string[] | null => {
    if (detect) return null;
    // A declared command may span lines, and must not be split by a save that left it alone.
    return (texts[purpose] === textOf(purpose) && config[`${purpose}_commands`]) || linesOf(texts[purpose]);
  };
  return (
    <FormDialog
      title="Build and test commands"
      description="One command a line. They run in order, in a shell, at the root of the private copy."
      submitLabel="Save"
      onSubmit={() => save({ action: "commands", build: listOf("build"), test: listOf("test") })}
      onClose={onClose}
      {...status}
    >
      {PURPOSES.map(({ purpose, word }) => (
        <TextArea
          key={purpose}
          label={`${word} commands`}
          mono
          disabled={detect}
          value={detect ? probed[purpose].join("\n") : texts[purpose]}
          onChange={(text) => setTexts({ ...texts, [purpose]: text })}
        />
      ))}
      <Checkbox
        label="Detect them on each run instead"
        hint={found.length > 0 ? `Onus finds: ${found.join(", ")}.` : "Onus finds none in this project."}
        checked={detect}
        onChange={setDetect}
      />
    </FormDialog>
  );
}

export function CommandsPanel({ project }: { project: OpenProject }): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <Panel
      title="Commands"
      padded
      actions={<IconButton needs="admin" icon={Pencil} label="Edit the commands" onClick={() => setEditing(true)} />}
    >
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-2">
        {PURPOSES.map(({ purpose, word }) => {
          const planned = project.settings.commands.filter((each) => each.purpose === purpose);
          return (
            <div key={purpose} className="contents">
              <dt className="text-muted">{word}</dt>
              <dd className="flex flex-col gap-1">
                {planned.length === 0 && <span className="text-muted">None</span>}
                {planned.map(({ command, probed }, index) => (
                  <span key={index}>
                    <Code>{command}</Code> {probed && <Badge>Detected</Badge>}
                  </span>
                ))}
              </dd>
            </div>
          );
        })}
      </dl>
      {editing && <CommandsDialog project={project} onClose={() => setEditing(false)} />}
    </Panel>
  );
}

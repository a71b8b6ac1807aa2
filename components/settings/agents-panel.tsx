import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { TextBlock } from "@/components/ui/text-block";
import type { Capabilities } from "@/server/runs/capabilities";

const EXAMPLE = '{ "agents": { "my-agent": "my-agent --edit" } }';

export function AgentsPanel({ agents: { names, file, problem } }: Pick<Capabilities, "agents">): ReactNode {
  return (
    <Panel padded title="Agents" count={names.length}>
      <div className="flex flex-col gap-3">
        {problem && <Notice tone="bad">{problem}</Notice>}
        {names.length > 0 && (
          <ul className="flex flex-wrap gap-1.5">
            {names.map((name) => (
              <li key={name} className="rounded-md border px-2 py-1 font-medium wrap-anywhere">
                {name}
              </li>
            ))}
          </ul>
        )}
        <p className="text-muted">
          Name your own coding agents in <Code>{file}</Code>. Each reads its brief from standard input, and runs in the
          private copy, outside the sandbox.
        </p>
        {names.length === 0 && (
          <TextBlock label="An example of the file" className="rounded-md border bg-canvas">
            {EXAMPLE}
          </TextBlock>
        )}
      </div>
    </Panel>
  );
}

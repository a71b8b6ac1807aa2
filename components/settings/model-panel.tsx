"use client";

import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Clause } from "@/components/ui/prose";
import { TextBlock } from "@/components/ui/text-block";
import { formatDuration } from "@/components/ui/time";
import type { ModelIdentity } from "@/server/platform/model/records";
import { SERVICES } from "@/server/platform/model/services";
import type { ModelState } from "@/server/platform/model/settings";
import type { Connection } from "@/server/platform/model/test-connection";

const RECIPES = {
  "llama.cpp, Ollama, vLLM or a hosted endpoint":
    "export ONUS_MODEL=MODEL_NAME\nexport ONUS_MODEL_URL=http://127.0.0.1:8080/v1\nexport ONUS_MODEL_KEY=KEY  # if it asks for one",
  "Anthropic, OpenAI, Google, Groq or Cerebras":
    "export ONUS_MODEL=MODEL_NAME\nexport ONUS_MODEL_PROVIDER=anthropic  # or openai, google, groq, cerebras\nexport ONUS_MODEL_KEY=KEY",
};

function HowToConfigure(): ReactNode {
  return (
    <>
      <p>
        Patches, git refs and agents are judged without a model. For the built-in coder, cited answers and advice, set
        these variables and start <Code>onus serve</Code> again.
      </p>
      <div className="grid gap-4 md:grid-cols-2">
        {Object.entries(RECIPES).map(([name, recipe]) => (
          <div key={name} className="min-w-0">
            <h3 className="mb-1.5 text-xs font-medium text-muted">{name}</h3>
            <TextBlock label={`Variables for ${name}`} className="rounded-md border bg-canvas">
              {recipe}
            </TextBlock>
          </div>
        ))}
      </div>
    </>
  );
}

function Identity({ model, hasKey }: { model: ModelIdentity; hasKey: boolean }): ReactNode {
  const facts = {
    Name: model.name,
    Protocol: SERVICES[model.provider].title,
    Endpoint: `${model.endpoint} (${model.local ? "on" : "beyond"} this machine)`,
    Key: hasKey ? "Set, and never shown" : "None",
  };
  return (
    <dl className="flex flex-wrap gap-x-12 gap-y-3">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="mt-0.5 wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function ConnectionNotice({ connection }: { connection: Connection }): ReactNode {
  if (!connection.reached) {
    return (
      <Notice tone="bad" title="The test failed">
        <Clause>{connection.reason}</Clause>
      </Notice>
    );
  }
  const answered = `The model answered in ${formatDuration(connection.durationMs)}`;
  if (connection.keepsCalling) {
    return (
      <Notice tone="good" title="Connected">
        {answered}, and called the tool that it was offered, two turns in a row.
      </Notice>
    );
  }
  return connection.callsTools ? (
    <Notice tone="warn" title="Connected, but it stopped after one call">
      {answered}. The pre-pass and the built-in coder need a model that goes on after the result of a tool.
    </Notice>
  ) : (
    <Notice tone="warn" title="Connected, but it called no tool">
      {answered}. The pre-pass and the built-in coder need a model and a server that support tool calls.
    </Notice>
  );
}

export function ModelPanel({ state: { model, hasKey, problem } }: { state: ModelState }): ReactNode {
  const test = useMutation(useTRPC().settings.testModel.mutationOptions());
  return (
    <Panel
      padded
      title="Model"
      description={model ? "Set by the ONUS_MODEL variables in the server's environment." : "No model is configured."}
      actions={
        model && (
          <Button needs="operator" icon={PlugZap} busy={test.isPending} onClick={() => test.mutate()}>
            Test connection
          </Button>
        )
      }
    >
      <div aria-live="polite" className="flex flex-col gap-4">
        {problem && (
          <Notice tone="bad" title="The model's settings cannot be used">
            {problem}
          </Notice>
        )}
        {model ? <Identity model={model} hasKey={hasKey} /> : <HowToConfigure />}
        {test.data && <ConnectionNotice connection={test.data} />}
        <ErrorNotice error={test.error} />
      </div>
    </Panel>
  );
}

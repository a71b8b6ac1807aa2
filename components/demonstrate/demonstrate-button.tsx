"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Target } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { obstacleToCore } from "@/components/new-run/coders";
import { unlessEmpty } from "@/components/project/form-values";
import { SectionField } from "@/components/project/section-field";
import { loadedStandards, useProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Choice, TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { ErrorState, Loading } from "@/components/ui/states";
import { DEFAULT_BUDGET } from "@/server/audit/demonstration-events";
import type { Capabilities } from "@/server/runs/capabilities";
import type { StandardRef } from "@/server/standards/provision-ref";

const TITLE = "Demonstrate the open requirements";
const DESCRIPTION =
  "One turn finds or writes the tests. Another, which sees no tests, writes counterexamples. Onus runs them, and you review the proposal. Nothing changes until you accept it.";
const CORE = "";

interface Scope {
  projectId: string;
  standardId: string;
  /** The section to offer first. */
  section?: string;
}

interface FormProps extends Scope {
  standards: StandardRef[];
  capabilities: Capabilities;
  onClose: () => void;
}

function DemonstrateForm({
  projectId,
  standardId,
  standards,
  capabilities,
  onClose,
  ...offered
}: FormProps): ReactNode {
  const router = useRouter();
  const obstacle = obstacleToCore(capabilities, true);
  const coders = [
    ...(obstacle ? [] : [{ value: CORE, label: "Built-in coder", hint: capabilities.model?.name }]),
    ...capabilities.agents.names.map((name) => ({ value: name, label: name, hint: "Your agent" })),
  ];
  const [name, setName] = useState(coders[0]?.value ?? CORE);
  const [section, setSection] = useState(offered.section ?? "");
  const [minutes, setMinutes] = useState(String(DEFAULT_BUDGET.minutes));
  const [tokens, setTokens] = useState(String(DEFAULT_BUDGET.tokens));
  const start = useMutation(
    useTRPC().demonstrations.start.mutationOptions({ onSuccess: ({ id }) => router.push(links.run(id)) }),
  );
  if (coders.length === 0) {
    return (
      <Dialog title={TITLE} description={DESCRIPTION} onClose={onClose}>
        <p>
          There is nobody to do the work yet. The built-in coder cannot: {obstacle} You can also name a coding agent of
          your own.{" "}
          <Link href={links.settings} className="link">
            Settings
          </Link>{" "}
          shows how.
        </p>
      </Dialog>
    );
  }
  const coder = name === CORE ? ({ kind: "core" } as const) : ({ kind: "agent", name } as const);
  const budget = { minutes, ...(name === CORE && { tokens }) };
  return (
    <FormDialog
      title={TITLE}
      description={DESCRIPTION}
      submitLabel="Start"
      busy={start.isPending || start.isSuccess}
      error={start.error}
      onSubmit={() => start.mutate({ projectId, standardId, section: unlessEmpty(section), coder, ...budget })}
      onClose={onClose}
    >
      <SectionField
        label="Scope"
        standards={standards}
        none={`All of ${standardId}`}
        value={section}
        onChange={setSection}
      />
      <Choice label="Who does the work" options={coders} value={name} onChange={setName} />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label="Minutes, at most"
          hint="What is done by then is proposed, and you can resume."
          type="number"
          min={1}
          required
          value={minutes}
          onChange={setMinutes}
        />
        {name === CORE && (
          <TextField
            label="Tokens, at most"
            hint="Sent and received."
            type="number"
            min={1}
            required
            value={tokens}
            onChange={setTokens}
          />
        )}
      </div>
    </FormDialog>
  );
}

function DemonstrateDialog(props: Scope & { onClose: () => void }): ReactNode {
  const [settings, project] = [useQuery(useTRPC().settings.get.queryOptions()), useProject(props.projectId)];
  if (settings.data && project.data) {
    const bound = project.data.fault === null ? loadedStandards(project.data) : [];
    return (
      <DemonstrateForm
        {...props}
        capabilities={settings.data}
        standards={bound.filter(({ id }) => id === props.standardId)}
      />
    );
  }
  const failed = [settings, project].find(({ error }) => error);
  return (
    <Dialog title={TITLE} description={DESCRIPTION} onClose={props.onClose}>
      {failed?.error ? <ErrorState error={failed.error} onRetry={failed.refetch} /> : <Loading rows={3} />}
    </Dialog>
  );
}

export function DemonstrateButton(scope: Scope): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="operator" icon={Target} onClick={() => setOpen(true)}>
        Demonstrate
      </Button>
      {open && <DemonstrateDialog {...scope} onClose={() => setOpen(false)} />}
    </>
  );
}

"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import type { OpenProject } from "@/components/project/use-project";
import { WithProject } from "@/components/project/with-project";
import { useTRPC, useTRPCClient } from "@/components/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { Checkbox, TextArea } from "@/components/ui/fields";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { ScreenHeader } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { useUrlText } from "@/components/ui/use-url-text";
import type { Capabilities } from "@/server/runs/capabilities";
import { changeIn, CoderChoice } from "./coders";
import { ConsentNotice } from "./consent-notice";
import type { Draft } from "./draft";
import { RequestPreview } from "./request-preview";
import { usePreview } from "./use-preview";
import { WithDraft } from "./with-draft";

function StandardsNotice({ project: { id, settings } }: { project: OpenProject }): ReactNode {
  const unbound = settings.config.standards.length === 0;
  const message = unbound
    ? "This project binds no standard, so a run can give no verdict on compliance."
    : settings.unavailable[0]?.message;
  if (!message) return null;
  return (
    <Notice
      tone="warn"
      action={
        <ButtonLink size="sm" href={links.projectSettings(id)}>
          Set up the project
        </ButtonLink>
      }
    >
      {message}
    </Notice>
  );
}

interface NewRunFormProps {
  project: OpenProject;
  capabilities: Capabilities;
  draft?: Draft;
}

function NewRunForm({ project, capabilities, draft }: NewRunFormProps): ReactNode {
  const router = useRouter();
  const client = useTRPCClient();
  const [request, setRequest] = useUrlText("request", draft?.request);
  const preview = usePreview(project.id, request);
  const [keptOut, setKeptOut] = useState(draft?.keptOut ?? false);
  const model = keptOut ? null : capabilities.model;
  const withModel = model !== null;
  const start = useMutation({
    mutationFn: async (form: FormData) =>
      client.runs.start.mutate({
        projectId: project.id,
        request,
        useModel: withModel,
        change: await changeIn(form, capabilities, draft),
      }),
    onSuccess: ({ id }) => router.push(links.run(id)),
  });
  const busy = start.isPending || start.isSuccess;
  const standards = project.settings.config.standards.map(({ id, revision }) => `${id} ${revision}`).join(" or ");
  const example = project.settings.bindings[0]?.provisions[0]?.label ?? "section 5.5";
  return (
    <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[minmax(0,1fr)_26rem]">
      <form
        className="flex flex-col gap-4 rounded-lg border bg-surface p-4"
        onChange={() => start.isError && start.reset()}
        onKeyDown={(event) =>
          event.key === "Enter" && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit()
        }
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) start.mutate(new FormData(event.currentTarget));
        }}
      >
        <TextArea
          label="Request"
          hint={`Ask for a change, or ask a question. Name provisions of ${standards || "a standard"} by label, by section, or by quoting them.`}
          placeholder={`Make the code comply with ${example}.`}
          rows={4}
          autoFocus
          required
          value={request}
          onChange={setRequest}
        />
        <CoderChoice project={project} capabilities={capabilities} withModel={withModel} draft={draft} />
        {capabilities.model && (
          <Checkbox
            label="Keep the model out"
            hint={`Onus sends nothing to ${capabilities.model.name}, and takes only the provisions that the request names.`}
            checked={keptOut}
            onChange={setKeptOut}
          />
        )}
        <ErrorNotice error={start.error} />
        <div className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2 border-t pt-4">
          <p className="flex-1 basis-56 text-xs text-muted">
            The run works on a private copy. Your files change only if you apply its result.
          </p>
          <Button
            needs="operator"
            type="submit"
            variant="primary"
            icon={Play}
            busy={busy}
            aria-keyshortcuts="Control+Enter Meta+Enter"
          >
            Start run
          </Button>
        </div>
      </form>
      <div className="flex min-w-0 flex-col gap-3">
        {model &&
          preview?.data?.needsConsent.map((standard) => (
            <ConsentNotice key={standard.id} standard={standard} endpoint={model.endpoint} />
          ))}
        <RequestPreview
          projectId={project.id}
          preview={preview}
          withModel={withModel}
          onName={(label) => setRequest(`${request.trimEnd()} (${label})`)}
        />
      </div>
    </div>
  );
}

export function NewRunScreen({ projectId }: { projectId: string }): ReactNode {
  const settings = useQuery(useTRPC().settings.get.queryOptions());
  return (
    <>
      <ScreenHeader title="New run" />
      <WithProject id={projectId}>
        {(project) => (
          <>
            <StandardsNotice project={project} />
            <Loaded query={settings} rows={6}>
              {(capabilities) => (
                <WithDraft>
                  {(draft) => <NewRunForm project={project} capabilities={capabilities} draft={draft} />}
                </WithDraft>
              )}
            </Loaded>
          </>
        )}
      </WithProject>
    </>
  );
}

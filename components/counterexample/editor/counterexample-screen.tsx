"use client";

import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useMay } from "@/components/account/identity";
import { links } from "@/components/links";
import { ProvisionSearch } from "@/components/project/entries/provision-search";
import { standardsIn } from "@/components/project/entries/scope-fields";
import { loadedStandards, type OpenProject } from "@/components/project/use-project";
import { WithProject } from "@/components/project/with-project";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Field } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { ScreenHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import { withoutPin } from "@/server/projects/config/pin";
import { refKey } from "@/server/standards/provision-ref";
import { ProvisionEditor } from "./provision-editor";

function ChooseProvision({ project, unknown }: { project: OpenProject; unknown?: string }): ReactNode {
  return (
    <Card className="flex max-w-2xl flex-col gap-3 p-4">
      {unknown && <Notice tone="warn">{withoutPin(unknown)} does not name one requirement of a bound standard.</Notice>}
      <Field label="Provision" hint="The one that your edit will break.">
        {(control) => (
          <ProvisionSearch
            standards={loadedStandards(project)}
            chosen={[]}
            onChoose={({ name, standard }) => setUrlParams({ provision: name, standard: standard.id }, { push: true })}
            {...control}
          />
        )}
      </Field>
    </Card>
  );
}

/** The editor for the provision that the URL names; see `links.counterexample`. */
function LinkedEditor({ project }: { project: OpenProject }): ReactNode {
  const params = useSearchParams();
  const name = params.get("provision") ?? "";
  const standards = standardsIn(project, { standard: params.get("standard") ?? undefined });
  const named = useQuery(useTRPC().standards.named.queryOptions({ standards, name }, { enabled: name !== "" }));
  if (name === "") return <ChooseProvision project={project} />;
  return (
    <Loaded query={named} rows={8}>
      {([provision, rival]) =>
        provision?.modality && !rival ? (
          <ProvisionEditor key={refKey(provision)} project={project} provision={provision} />
        ) : (
          <ChooseProvision project={project} unknown={name} />
        )
      }
    </Loaded>
  );
}

export function CounterexampleScreen({ projectId }: { projectId: string }): ReactNode {
  const toMatrix = links.matrix(projectId, { standard: useSearchParams().get("standard") });
  const mayEdit = useMay("admin");
  return (
    <>
      <ScreenHeader
        title="Counterexample"
        description="Break one provision with a small edit, and see whether its tests notice. Your source files stay as they are."
      />
      {mayEdit ? (
        <WithProject id={projectId}>{(project) => <LinkedEditor project={project} />}</WithProject>
      ) : (
        <Card>
          <EmptyState
            icon={Lock}
            title="This needs the admin role"
            action={<ButtonLink href={toMatrix}>Open the matrix</ButtonLink>}
          >
            The matrix shows the counterexamples that are stored, and how each fared.
          </EmptyState>
        </Card>
      )}
    </>
  );
}

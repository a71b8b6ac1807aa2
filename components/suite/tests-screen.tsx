"use client";

import type { ReactNode } from "react";
import { StandardChoice, WithStandard } from "@/components/project/chosen-standard";
import { WithProject } from "@/components/project/with-project";
import { SuiteSection } from "./suite-section";

export function TestsScreen({ projectId }: { projectId: string }): ReactNode {
  return (
    <WithProject id={projectId}>
      {(project) => (
        <>
          <StandardChoice project={project} />
          <WithStandard project={project}>{({ id }) => <SuiteSection project={project} standard={id} />}</WithStandard>
        </>
      )}
    </WithProject>
  );
}

"use client";

import { useState, type ReactNode } from "react";
import type { OpenProject } from "@/components/project/use-project";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import type { Counterexample } from "@/server/projects/config/config";
import type { Hit } from "@/server/standards/store/find-provisions";
import { DraftEditor } from "./draft-editor";
import { ProvisionCard } from "./provision-card";
import { bindingsOn, placeOf } from "./stored";

/** One provision's counterexamples, of which one at a time is open. */
export function ProvisionEditor({ project, provision }: { project: OpenProject; provision: Hit }): ReactNode {
  const [asked, setAsked] = useUrlState("entry");
  const entries = project.settings.config.normative_counterexamples ?? [];
  const own = bindingsOn(project, provision, "counterexample");
  const [{ stored, opening }, setOpen] = useState(() => {
    const index = asked ? Number(asked) - 1 : -1;
    // An old link's number may by now be that of another provision's entry. One that binds nothing can be adopted.
    const isForeign =
      !own.some((each) => each.index === index) &&
      project.settings.bindings.some((each) => each.kind === "counterexample" && each.index === index);
    return { stored: isForeign ? undefined : entries[index], opening: 0 };
  });
  const index = placeOf(stored, entries);
  const open = (at: number | undefined): void => {
    setOpen({ stored: entries[at ?? -1], opening: opening + 1 });
    setUrlParams({ entry: at === undefined ? null : String(at + 1), file: null });
  };
  const onSaved = (entry: Counterexample, at: number): void => {
    setOpen((before) => (before.opening === opening ? { stored: entry, opening } : before));
    setAsked(String(at + 1));
  };
  return (
    <>
      <ProvisionCard {...{ project, provision }} stored={own} openIndex={index} onOpen={open} />
      <DraftEditor
        key={opening}
        {...{ project, provision, index, onSaved }}
        stored={entries[index ?? -1]}
        onDiscarded={() => open(index)}
      />
    </>
  );
}

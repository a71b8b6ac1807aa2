"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { loadedStandards, type OpenProject } from "@/components/project/use-project";
import { useTRPC } from "@/components/trpc";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { Binding } from "@/server/projects/config/bindings";
import { refKey } from "@/server/standards/provision-ref";
import { CheckForm } from "./check-form";
import { DeclarationForm } from "./declaration-form";
import { DeviationForm } from "./deviation-form";
import { standardsIn } from "./scope-fields";
import { SymbolForm } from "./symbol-form";

/** An entry to edit or, without `index`, what a new one starts with. */
export interface FormTarget {
  /** A counterexample has a screen, and no form. */
  kind: Exclude<Binding["kind"], "counterexample">;
  index?: number;
  provision?: string;
  standard?: string;
}

export function EntryForm({
  project,
  target,
  onClose,
}: {
  project: OpenProject;
  target: FormTarget;
  onClose: () => void;
}): ReactNode {
  // The form keeps the entry that it opened on, whatever happens to the file meanwhile.
  const [{ config, kind, index, provision, standard: asked }] = useState({
    ...target,
    config: project.settings.config,
  });
  const bound = loadedStandards(project);
  const standard = bound.length > 1 ? (asked ?? (provision ? undefined : bound[0]?.id)) : undefined;
  const form = { project, index, onClose };
  switch (kind) {
    case "declaration":
      return (
        <DeclarationForm {...form} initial={config.normative_applicability[index ?? -1] ?? { standard, provision }} />
      );
    case "check":
      return (
        <CheckForm
          {...form}
          initial={config.normative_checks[index ?? -1] ?? { standard, provisions: provision ? [provision] : [] }}
        />
      );
    case "deviation":
      return (
        <DeviationForm {...form} initial={config.normative_deviations?.[index ?? -1] ?? { standard, provision }} />
      );
    case "symbol":
      return <SymbolForm {...form} initial={config.normative_symbols[index ?? -1] ?? { standard, provision }} />;
  }
}

const LINKS = [
  { key: "declare", kind: "declaration" },
  { key: "check", kind: "check" },
  { key: "symbol", kind: "symbol" },
  { key: "deviation", kind: "deviation" },
] as const;

/** The form that the URL asks for; see `links.declare`. */
export function LinkedEntryForm({ project }: { project: OpenProject }): ReactNode {
  const params = useSearchParams();
  const link = LINKS.find(({ key }) => params.get(key));
  const name = (link && params.get(link.key)) ?? "";
  const standard = params.get("standard") ?? undefined;
  const named = useQuery(
    useTRPC().standards.named.queryOptions(
      { standards: standardsIn(project, { standard }), name },
      { enabled: name !== "" },
    ),
  );
  if (!link || named.isPending) return null;

  const hit = named.data?.length === 1 ? named.data[0] : undefined;
  // A provision may have many checks, while a second declaration, symbol or deviation would contradict the first.
  const existing = project.settings.bindings.find(
    ({ kind, entry, provisions, annotation }) =>
      hit &&
      !annotation &&
      kind === link.kind &&
      "provision" in entry &&
      provisions.some((each) => refKey(each) === refKey(hit)),
  );
  return (
    <EntryForm
      key={`${link.key} ${name}`}
      project={project}
      target={{
        kind: link.kind,
        index: existing?.index,
        provision: hit?.name ?? name,
        standard: hit?.standard.id ?? standard,
      }}
      onClose={() => setUrlParams({ declare: null, check: null, symbol: null, deviation: null, standard: null })}
    />
  );
}

"use client";

import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/fields";
import { useDebounced } from "@/components/ui/use-debounced";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import { TOPICS, type Topic } from "@/server/audit/describe";
import type { MomentFilter } from "@/server/audit/timeline";
import type { ProvisionRef } from "@/server/projects/provision-ref";

const TOPIC_WORDS: Record<Topic, string> = {
  run: "Progress",
  settings: "Settings",
  packet: "Packet",
  model: "Model",
  source: "Source",
  evidence: "Evidence",
  judgement: "Judgement",
};

export function useTrailFilter(): MomentFilter {
  const [[topic], [provision], [search]] = [useUrlState("topic"), useUrlState("about"), useUrlState("q")];
  return {
    topic: TOPICS.find((each) => each === topic),
    provision: provision ?? undefined,
    search: useDebounced(search) ?? undefined,
  };
}

export function clearTrailFilter(): void {
  setUrlParams({ topic: null, about: null, q: null });
}

export function TrailFilters({ filter, provisions }: { filter: MomentFilter; provisions: ProvisionRef[] }): ReactNode {
  const [search, setSearch] = useUrlText("q");
  const nameOf = ({ label, instanceId }: ProvisionRef): string =>
    provisions.filter((each) => each.label === label).length > 1 ? instanceId : label;
  return (
    <div role="search" className="flex flex-wrap gap-2 *:grow sm:*:grow-0">
      <TextField
        hideLabel
        type="search"
        label="Search events"
        placeholder="Search events"
        maxLength={500}
        className="w-56"
        value={search}
        onChange={setSearch}
      />
      <SelectField
        hideLabel
        label="Topic"
        className="w-32"
        value={filter.topic ?? ""}
        onChange={(topic) => setUrlParams({ topic })}
      >
        <option value="">All topics</option>
        {TOPICS.map((topic) => (
          <option key={topic} value={topic}>
            {TOPIC_WORDS[topic]}
          </option>
        ))}
      </SelectField>
      {provisions.length > 0 && (
        <SelectField
          hideLabel
          label="Provision"
          className="w-40"
          value={filter.provision ?? ""}
          onChange={(about) => setUrlParams({ about })}
        >
          <option value="">All provisions</option>
          {provisions.map((provision) => (
            <option key={provision.instanceId} value={provision.instanceId}>
              {nameOf(provision)}
            </option>
          ))}
        </SelectField>
      )}
    </div>
  );
}

"use client";

import type { ReactNode } from "react";
import { STAGES } from "@/components/run/stages";
import { SelectField, TextField } from "@/components/ui/fields";
import { useDebounced } from "@/components/ui/use-debounced";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import type { ChainReading } from "@/server/audit/chain";
import { TOPICS, type Topic } from "@/server/audit/describe";
import { auditEventSchema, runEventSchema, stageSchema, type Stage } from "@/server/audit/events";
import type { MomentFilter } from "@/server/audit/timeline";
import type { ProvisionRef } from "@/server/standards/provision-ref";

const TOPIC_WORDS: Record<Topic, string> = {
  run: "Progress",
  settings: "Settings",
  packet: "Packet",
  model: "Model",
  source: "Source",
  evidence: "Evidence",
  judgement: "Judgement",
  review: "Reviewers",
};

/** The run whose trail is shown, and what it can be filtered by. */
export interface TrailRun {
  id: string;
  chain: ChainReading;
  provisions: ProvisionRef[];
  stages: Stage[];
  epochs: number[];
}

export function useTrailFilter(): MomentFilter {
  const [[topic], [provision], [search]] = [useUrlState("topic"), useUrlState("about"), useUrlState("q")];
  // The Change tab has the key "epoch".
  const [[stage], [kind], [epoch]] = [useUrlState("pass"), useUrlState("kind"), useUrlState("in-epoch")];
  return {
    topic: TOPICS.find((each) => each === topic),
    stage: stageSchema.safeParse(stage).data,
    kind: kind ?? undefined,
    epoch: /^\d{1,6}$/.test(epoch ?? "") ? Number(epoch) : undefined,
    provision: provision ?? undefined,
    search: useDebounced(search) ?? undefined,
  };
}

export function clearTrailFilter(): void {
  setUrlParams({ topic: null, pass: null, kind: null, "in-epoch": null, about: null, q: null, event: null });
}

interface FilterProps {
  label: string;
  all: string;
  param: string;
  options: [value: string, words: string][];
}

function Filter({ label, all, param, options }: FilterProps): ReactNode {
  const [value] = useUrlState(param);
  if (options.length === 0) return null;
  return (
    <SelectField
      hideLabel
      label={label}
      className="w-34"
      value={value ?? ""}
      onChange={(chosen) => setUrlParams({ [param]: chosen, event: null })}
    >
      <option value="">{all}</option>
      {options.map(([each, words]) => (
        <option key={each} value={each}>
          {words}
        </option>
      ))}
    </SelectField>
  );
}

export function TrailFilters({ run }: { run?: TrailRun }): ReactNode {
  const { provisions = [], stages = [], epochs = [] } = run ?? {};
  const kinds = (run ? runEventSchema : auditEventSchema).options.map(({ shape }) => shape.kind.value).sort();
  const topics = TOPICS.filter((topic) => !run || topic !== "review");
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
        onChange={(text) => {
          setUrlParams({ event: null });
          setSearch(text);
        }}
      />
      <Filter label="Pass" all="All passes" param="pass" options={stages.map((each) => [each, STAGES[each].label])} />
      <Filter label="Topic" all="All topics" param="topic" options={topics.map((each) => [each, TOPIC_WORDS[each]])} />
      <Filter label="Kind" all="All kinds" param="kind" options={kinds.map((each) => [each, each])} />
      <Filter
        label="Provision"
        all="All provisions"
        param="about"
        options={provisions.map((each) => [each.instanceId, nameOf(each)])}
      />
      <Filter
        label="Epoch"
        all="All epochs"
        param="in-epoch"
        options={epochs.map((each) => [String(each), `Epoch ${each}`])}
      />
    </div>
  );
}

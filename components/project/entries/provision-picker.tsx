"use client";

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { ProvisionContext } from "@/components/standard/provision-context";
import { errorText, useTRPC } from "@/components/trpc";
import { StatusBadge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/fields";
import { modalityTerm } from "@/components/ui/vocabulary";
import { withoutPin } from "@/server/projects/config/pin";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { Hit } from "@/server/standards/store/find-provisions";
import { ProvisionSearch } from "./provision-search";

function doubtAbout(name: string, hits: Hit[]): string | null {
  const [hit, rival] = hits;
  if (!hit && name !== withoutPin(name))
    return "It no longer has the words that were chosen. Take it out, and search for the one you mean.";
  if (!hit) return "This names no provision of a bound standard.";
  if (rival) return `This names ${hits.length} provisions. Take it out, and search for the one you mean.`;
  return hit.modality === null ? "This is informative only, so nothing can be bound to it." : null;
}

function Chosen({
  standards,
  name,
  onRemove,
}: {
  standards: StandardRef[];
  name: string;
  onRemove: () => void;
}): ReactNode {
  const named = useQuery(useTRPC().standards.named.queryOptions({ standards, name }, { staleTime: Infinity }));
  const doubt = named.error ? errorText(named.error) : named.data && doubtAbout(name, named.data);
  const hit = doubt ? undefined : named.data?.[0];
  return (
    <li className="flex items-start gap-2 py-2 pr-1.5 pl-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {hit?.label ?? withoutPin(name)}
          {hit && <StatusBadge term={modalityTerm(hit.modality, hit.negated)} />}
        </p>
        <ProvisionContext provision={doubt ? null : hit} brief />
        <p className={`mt-0.5 line-clamp-4 min-h-4 text-xs ${doubt ? "text-warn" : "text-muted"}`}>
          {doubt ?? hit?.text}
        </p>
      </div>
      <IconButton icon={X} label={`Take out ${hit?.label ?? withoutPin(name)}`} onClick={onRemove} />
    </li>
  );
}

interface ProvisionPickerProps {
  standards: StandardRef[];
  /** Without it, a choice replaces the one before. */
  many?: boolean;
  /** As `onus.json` writes them: labels or instance ids. */
  names: string[];
  onChange: (names: string[]) => void;
}

export function ProvisionPicker({ standards, many, names, onChange }: ProvisionPickerProps): ReactNode {
  return (
    <Field label={many ? "Provisions" : "Provision"}>
      {(control) => (
        <>
          <ProvisionSearch
            standards={standards}
            chosen={names}
            onChoose={({ instanceId }) => onChange(many ? [...names, instanceId] : [instanceId])}
            {...control}
          />
          {names.length > 0 && (
            <ul aria-label="Chosen" className="divide-y rounded-md border bg-canvas">
              {[...new Set(names)].map((name) => (
                <Chosen
                  key={name}
                  standards={standards}
                  name={name}
                  onRemove={() => onChange(names.filter((each) => each !== name))}
                />
              ))}
            </ul>
          )}
        </>
      )}
    </Field>
  );
}

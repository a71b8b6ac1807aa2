"use client";

import { Plus, TextSearch } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ProvisionContext } from "@/components/standard/provision-context";
import { SettleLink } from "@/components/standard/settle-link";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { EmptyState, Loaded, type Loadable } from "@/components/ui/states";
import { APPLICABILITIES, modalityTerm, REQUEST_CLASSES } from "@/components/ui/vocabulary";
import type { RequestClass } from "@/server/engine/packet/packet";
import { uniqueBy } from "@/server/platform/collections";
import { plural, spelledOut } from "@/server/platform/words";
import type { Preview } from "@/server/runs/preview";
import type { Excerpt, ProvisionRef } from "@/server/standards/provision-ref";

const CONSEQUENCES: Record<RequestClass, string> = {
  MIXED: "The run gives a verdict on each provision in its packet.",
  NORMATIVE: "The run answers from the standard, and judges no code.",
  IMPLEMENTATION: "Name a provision or section of a bound standard to get a verdict on it.",
  GENERAL: "The built-in coder or an agent can answer it. Nothing is changed or judged.",
};

type Listed = ProvisionRef & Pick<Excerpt, "text" | "context"> & { extra: ReactNode };

function Provisions({ title, items }: { title: string; items: Listed[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div role="group" aria-label={title} className="border-t">
      <h3 className="border-b bg-canvas px-4 py-1.5 text-xs font-medium text-muted">
        {title} · {items.length}
      </h3>
      <LongList items={items} first={6}>
        {(item) => (
          <li key={item.instanceId} className="px-4 py-2 wrap-anywhere">
            <div className="flex flex-wrap items-center gap-1.5">
              {/* In a new tab, since leaving the form would lose a chosen patch. */}
              <Link href={links.provision(item)} target="_blank" className="mr-auto font-medium hover:underline">
                {item.label}
              </Link>
              {item.extra}
            </div>
            <ProvisionContext provision={item} brief />
            <p className="mt-0.5 line-clamp-2 text-xs text-muted">{spelledOut(item.text)}</p>
          </li>
        )}
      </LongList>
    </div>
  );
}

interface RequestPreviewProps {
  projectId: string;
  /** Null while there is no request. */
  preview: Loadable<Preview> | null;
  withModel: boolean;
  /** Adds a suggested provision to the request. */
  onName: (label: string) => void;
}

function Findings({
  preview,
  projectId,
  onName,
  withModel,
}: Omit<RequestPreviewProps, "preview"> & { preview: Preview }): ReactNode {
  const { citations, set, suggestions, problem } = preview;
  // What the request leaves uncited, a model may yet find.
  const gaps = (preview.class === "MIXED" ? (set?.coverage.gaps ?? []) : []).filter(
    ({ cause }) => !withModel || cause !== "CITED_NOTHING",
  );
  const constraints = new Map(set?.constraints.map((each) => [each.instanceId, each]));
  const named = uniqueBy(citations, ({ provision }) => provision.instanceId).map(({ provision, ambiguous }) => ({
    ...provision,
    extra: (
      <>
        {ambiguous && <Badge tone="doubt">Ambiguous</Badge>}
        <StatusBadge term={modalityTerm(provision.modality, constraints.get(provision.instanceId)?.negated)} />
      </>
    ),
  }));
  const added = (set?.constraints ?? [])
    .filter(({ relation }) => relation !== null && preview.class === "MIXED")
    .map((each) => ({
      ...each,
      extra: (
        <>
          {each.applicability === "UNRESOLVED" && (
            <Link
              href={links.declare(projectId, each.instanceId, each.standard.id)}
              target="_blank"
              aria-label={`Declare ${each.label}`}
              className="link mr-1 text-xs"
            >
              Declare
            </Link>
          )}
          <StatusBadge term={APPLICABILITIES[each.applicability]} />
        </>
      ),
    }));
  const alike = suggestions.map((each) => ({
    ...each,
    extra: (
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        aria-label={`Name it: ${each.label}`}
        onClick={() => onName(each.label)}
      >
        Name it
      </Button>
    ),
  }));
  return (
    <>
      <div aria-live="polite" className="flex flex-col items-start gap-2 p-4 wrap-anywhere">
        <StatusBadge term={REQUEST_CLASSES[preview.class]} />
        <p className="text-muted">
          The request {preview.reason}. {CONSEQUENCES[preview.class]}
          {withModel && set && " The model searches the standard for provisions that the request does not name."}
        </p>
        {problem && (
          <Notice tone="warn" className="w-full">
            {problem}
          </Notice>
        )}
        {gaps.length > 0 && (
          <Notice tone="warn" title="Coverage would be incomplete" className="w-full">
            {gaps.map(({ reason, nextStep, settleAt }, index) => (
              <p key={index} className="mt-1 first-letter:uppercase">
                {reason.replace(/\.$/, "")}. <span className="text-muted">{nextStep}</span>
                <SettleLink at={settleAt} />
              </p>
            ))}
          </Notice>
        )}
      </div>
      <Provisions title="Named by the request" items={named} />
      <Provisions title="Added by closure" items={added} />
      <Provisions title="With like words, and not in the packet" items={alike} />
      {set && set.coverage.excluded > 0 && (
        <p className="border-t px-4 py-2 text-xs text-muted">
          Left out as not applicable: {plural(set.coverage.excluded, "provision")}.
        </p>
      )}
    </>
  );
}

export function RequestPreview({ projectId, preview, onName, withModel }: RequestPreviewProps): ReactNode {
  return (
    <Panel title="How Onus reads it">
      {preview === null ? (
        <EmptyState icon={TextSearch} title="Start typing a request">
          Its class, the provisions that it names and those that they bring in show here.
        </EmptyState>
      ) : (
        <Loaded query={preview}>
          {(loaded) => <Findings preview={loaded} projectId={projectId} onName={onName} withModel={withModel} />}
        </Loaded>
      )}
    </Panel>
  );
}

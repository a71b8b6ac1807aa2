import { ArrowRight, Equal } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Card, Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { modalityTerm } from "@/components/ui/vocabulary";
import { plural } from "@/server/platform/words";
import type { StandardDiff } from "@/server/projects/switch-revision";
import type { Excerpt } from "@/server/standards/provision-ref";
import { WordDiff } from "./word-diff";

interface Difference {
  before?: Excerpt;
  after?: Excerpt;
  bindings?: string[];
}

const FIRST_ROWS = 15;

function Side({ excerpt, other }: { excerpt: Excerpt; other?: Excerpt }): ReactNode {
  return (
    <>
      <Link href={links.provision(excerpt)} className="font-medium hover:underline">
        {excerpt.label}
        {other?.label === excerpt.label && other.section !== excerpt.section && ` in section ${excerpt.section}`}
      </Link>
      {other && other.modality !== excerpt.modality && <StatusBadge term={modalityTerm(excerpt.modality, false)} />}
    </>
  );
}

function Row({ before, after, bindings = [] }: Difference): ReactNode {
  const sameName = (["label", "section", "modality"] as const).every((key) => before?.[key] === after?.[key]);
  return (
    <li className="flex flex-col gap-1 px-4 py-2.5 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-2">
        {before && !sameName && <Side excerpt={before} other={after} />}
        {before && after && !sameName && (
          <ArrowRight role="img" aria-label="becomes" size={14} className="text-muted" />
        )}
        {after && <Side excerpt={after} other={before} />}
      </p>
      <p className="leading-6">
        {before && after ? <WordDiff before={before.text} after={after.text} /> : (before ?? after)?.text}
      </p>
      {bindings.length > 0 && (
        <p className="text-xs/5">
          <Badge tone="warn">Affects</Badge> {bindings.join(" · ")}
        </p>
      )}
    </li>
  );
}

export function Differences({ diff }: { diff: StandardDiff }): ReactNode {
  const kinds: [title: string, description: string, rows: Difference[]][] = [
    ["Changed", "Other words, or another force.", diff.changed],
    ["Added", "Nothing like it stood in the first.", diff.added.map((after) => ({ after, bindings: after.bindings }))],
    [
      "Removed",
      "Nothing like it stands in the second.",
      diff.removed.map((before) => ({ before, bindings: before.bindings })),
    ],
    ["Moved", "The same words under another label, or in another section.", diff.moved],
  ];
  const found = kinds.filter(([, , rows]) => rows.length > 0);
  if (found.length === 0) {
    return (
      <Card>
        <EmptyState icon={Equal} title="No provision differs">
          Both have the same {plural(diff.unchanged, "provision")}.
        </EmptyState>
      </Card>
    );
  }
  const isBound = ({ bindings = [] }: Difference): number => Number(bindings.length > 0);
  return (
    <div className="flex flex-col gap-5">
      <Card>
        <dl className="grid grid-cols-3 gap-4 p-4 sm:grid-cols-5">
          {[...kinds.map(([title, , rows]) => [title, rows.length]), ["Unchanged", diff.unchanged]].map(
            ([word, figure]) => (
              <div key={word}>
                <dt className="text-xs text-muted">{word}</dt>
                <dd className="text-xl font-semibold tabular-nums">{figure}</dd>
              </div>
            ),
          )}
        </dl>
      </Card>
      {found.map(([title, description, rows]) => (
        <Panel key={title} title={title} count={rows.length} description={description}>
          <LongList items={rows.toSorted((a, b) => isBound(b) - isBound(a))} first={FIRST_ROWS}>
            {(row, index) => <Row key={index} {...row} />}
          </LongList>
        </Panel>
      ))}
    </div>
  );
}

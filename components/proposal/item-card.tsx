import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { FileDiff } from "@/components/run/change/file-diff";
import type { FilePatch } from "@/components/run/change/split-diff";
import { PositionBadges } from "@/components/run/position-badges";
import { ProvisionContext } from "@/components/standard/provision-context";
import { StatusBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { TextBlock } from "@/components/ui/text-block";
import { listSome, spelledOut } from "@/server/platform/words";
import { isSuspected, type Item } from "@/server/runs/proposals/items";
import { ItemEvidence } from "./item-evidence";
import { DECISIONS } from "./item-list";
import { SUSPECTED } from "./item-look";
import type { Review } from "./use-review";

const MOST_AT_FIRST = 5;

function Course({ course, isAlone }: { course: Item["provisions"][number]; isAlone: boolean }): ReactNode {
  const { label, text, section, standard, before, proposed } = course;
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <p className={isAlone ? "max-w-4xl text-base wrap-anywhere" : "wrap-anywhere"}>
        {!isAlone && <span className="mr-2 font-medium">{label}</span>}
        <ProvisionContext provision={course} />
        {spelledOut(text)}
      </p>
      <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
        {before && (
          <>
            Now <PositionBadges position={before} />
          </>
        )}
        {before && proposed && <ArrowRight aria-hidden size={12} />}
        {proposed && (
          <>
            If accepted <PositionBadges position={proposed} />
          </>
        )}
        <Link href={links.provision(course)} className="link ml-auto">
          {standard.id}, section {section}
        </Link>
      </p>
    </li>
  );
}

function Notices({ item, items, review: { decisions } }: Omit<ItemCardProps, "patches">): ReactNode {
  const blockers = item.needs.filter((id) => decisions.get(id) === "rejected");
  const dependents = items.filter(({ needs }) => needs.includes(item.id)).map(({ id }) => id);
  const weakenings = item.provisions.flatMap(({ label, proposed }) =>
    (proposed?.weakenings ?? []).map((each) => `For ${label}, the change ${each}.`),
  );
  return (
    <div className="flex flex-col gap-2 px-4 pt-3 empty:hidden">
      {isSuspected(item) && (
        <Notice tone={SUSPECTED.tone} title={SUSPECTED.word}>
          A proposed test fails on the source. If the test is right, accept it, and the failure counts. If it is wrong,
          reject it.
        </Notice>
      )}
      {[...item.waivers, ...weakenings].map((text) => (
        <Notice key={text} tone="warn">
          {spelledOut(text)}
        </Notice>
      ))}
      {blockers.length > 0 && <Notice tone="warn">It is left out, since it needs {listSome(blockers)}.</Notice>}
      {dependents.length > 0 && <Notice>To reject this also rejects {listSome(dependents, MOST_AT_FIRST)}.</Notice>}
    </div>
  );
}

interface ItemCardProps {
  item: Item;
  items: Item[];
  review: Review;
  patches: FilePatch[];
}

/** All that a decision on one item rests on. */
export function ItemCard({ patches, ...props }: ItemCardProps): ReactNode {
  const { item, items, review } = props;
  const { id, kind, provisions, entries } = item;
  return (
    <Panel
      title={spelledOut(id)}
      className="overflow-hidden"
      description={kind === "file" && "What changes in this file, beyond what the other items show."}
      actions={
        <>
          <span className="text-xs text-muted tabular-nums">
            {review.place + 1} of {items.length}
          </span>
          <StatusBadge term={DECISIONS[review.decisions.get(id) ?? "undecided"]} />
        </>
      }
    >
      <Notices {...props} />
      <LongList items={provisions} first={MOST_AT_FIRST}>
        {(course) => <Course key={course.instanceId} course={course} isAlone={kind === "provision"} />}
      </LongList>
      {kind === "file" && (
        <ul className="divide-y">
          {patches
            .filter(({ path }) => path === id)
            .map((file) => (
              <FileDiff key={file.kind} file={file} isTest={false} />
            ))}
        </ul>
      )}
      <ItemEvidence item={item} />
      {entries.length > 0 && (
        <section aria-label="In onus.json" className="border-t px-4 py-3">
          <h3 className="text-xs font-medium text-muted">In onus.json</h3>
          <TextBlock label="Entries" className="mt-1.5 max-h-48 rounded-md border bg-canvas text-muted">
            {entries
              .map(({ change, list, text }) => `${change === "add" ? "Adds to" : "Removes from"} ${list}: ${text}`)
              .join("\n")}
          </TextBlock>
        </section>
      )}
    </Panel>
  );
}

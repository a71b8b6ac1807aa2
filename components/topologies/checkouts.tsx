import clsx from "clsx";
import { FileCheck, FileMinus, FileX, FolderGit2, FolderX, GitBranch, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { LogRead } from "@/components/board/answers";
import { Code } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Panel } from "@/components/ui/panel";
import type { Topology } from "@/server/boards/engine/lanes";
import type { LabCheckout } from "@/server/boards/lab/checkouts";
import type { LabRepository } from "@/server/boards/lab/lab";
import { LAB_SLUG } from "@/server/boards/lab/lab-board";
import { listSome } from "@/server/platform/words";

const MEANINGS: Record<Topology, string> = {
  single_branch: "One checkout holds the code and the log.",
  coord: "The log has a worktree of its own.",
  lanes_with_coord: "Worktrees for the code, and one for the log.",
  lanes: "Worktrees for the code. The log stays put.",
};

const LOGS: Record<LabCheckout["log"], { words: string; icon: LucideIcon; look: string }> = {
  counts: { words: "The log that counts", icon: FileCheck, look: "font-semibold text-accent" },
  ignored: { words: "A copy, not read", icon: FileMinus, look: "text-muted" },
  none: { words: "No log", icon: FileX, look: "font-semibold text-warn" },
};

/** The line from the primary checkout down to each worktree. */
const BRANCH =
  "relative pt-2 pl-4 before:absolute before:top-0 before:left-0 before:h-6 before:w-4 before:rounded-bl-md before:border-b before:border-l before:border-line-strong not-last:after:absolute not-last:after:inset-y-0 not-last:after:left-0 not-last:after:border-l not-last:after:border-line-strong";

function nameOf({ kind, path }: LabCheckout): string {
  if (kind === "lane") return `Worktree ${path.slice(path.lastIndexOf("lane-"))}`;
  return kind === "primary" ? "Primary checkout" : "Coordination worktree";
}

function Box({ checkout }: { checkout: LabCheckout }): ReactNode {
  const { kind, exists, log, packages } = checkout;
  const Icon = !exists ? FolderX : kind === "primary" ? FolderGit2 : GitBranch;
  const { words, icon: LogIcon, look } = LOGS[log];
  return (
    <div
      role="group"
      aria-label={nameOf(checkout)}
      className={clsx(
        "rounded-md border px-2 py-1.5 text-xs",
        log === "counts" ? "border-accent bg-accent-soft" : "border-line-strong",
        log === "none" && "border-dashed border-warn",
      )}
    >
      <p className="flex items-center gap-1.5 font-medium">
        <Icon aria-hidden size={14} className="shrink-0 text-muted" />
        {nameOf(checkout)}
      </p>
      <p className="mt-1 flex flex-wrap justify-between gap-x-2 gap-y-0.5">
        <span className={clsx("flex items-center gap-1.5", look)}>
          <LogIcon aria-hidden size={14} className="shrink-0" />
          {exists ? words : "Missing, and its log too"}
        </span>
        {packages.length > 0 && (
          <span className="text-muted">Code of {listSome(packages, packages.length > 3 ? 1 : 3)}</span>
        )}
      </p>
    </div>
  );
}

function Drawing({ repository: { topology, view, checkouts } }: { repository: LabRepository }): ReactNode {
  const [primary, ...worktrees] = checkouts;
  return (
    <figure aria-label={topology} className="row-span-3 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-y-2 pb-4">
      <figcaption>
        <span className="flex items-center justify-between">
          <span className="font-mono font-semibold">{topology}</span>
          <CopyButton text={view.root} label={`Copy the path of ${topology}`} />
        </span>
        <span className="text-xs text-muted">{MEANINGS[topology]}</span>
      </figcaption>
      <div>
        {primary && <Box checkout={primary} />}
        {worktrees.length > 0 && (
          <ul className="ml-3.5">
            {worktrees.map((checkout) => (
              <li key={checkout.path} className={BRANCH}>
                <Box checkout={checkout} />
              </li>
            ))}
          </ul>
        )}
      </div>
      <p className="text-xs">
        <span className="block text-muted">The log that both modes read</span>
        <LogRead view={view} />
      </p>
    </figure>
  );
}

export function Checkouts({ repositories }: { repositories: LabRepository[] }): ReactNode {
  return (
    <Panel title="Checkouts" description="Each topology's folders, as they are on disk, and the one log that counts.">
      <div className="grid gap-x-6 px-4 pt-3 sm:grid-cols-2 xl:grid-cols-4">
        {repositories.map((repository) => (
          <Drawing key={repository.topology} repository={repository} />
        ))}
      </div>
      <p className="border-t px-4 py-2 text-xs text-muted">
        To ask one yourself, copy its path and run <Code>{`onus next --repo PATH --mission ${LAB_SLUG}`}</Code> on the
        server.
      </p>
    </Panel>
  );
}

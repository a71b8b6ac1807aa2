import { join, relative, sep } from "node:path";
import { primaryCheckout, type Checkout } from "../engine/checkout";
import { attempt, BoardFault } from "../engine/fault";
import { isFolder, namesIn } from "../engine/files";
import { isCoordinated } from "../engine/lanes";
import { MISSIONS_FOLDER, missionSlugs } from "../engine/mission";
import { summarizeMissions } from "../engine/missions";
import { RUNTIME_FOLDER } from "../engine/snapshot";
import { missionRow, type MissionRow } from "../mission-rows";
import { watchPaths } from "./watch-paths";

const WORKTREES = ".worktrees";

function entriesOf(root: string, folder: string): string[] {
  const names = attempt(() => namesIn(root, folder));
  return names instanceof BoardFault ? [] : names;
}

function foldersUnder(root: string, folder: string): string[] {
  const inner = entriesOf(root, folder).map((name) => join(folder, name));
  return [folder, ...inner.filter((path) => isFolder(join(root, path))).flatMap((path) => foldersUnder(root, path))];
}

/** Where anything that a board depends on can change. Only folders are listed to find them; no mission is read. */
export function boardPaths(
  { root, gitFolder }: Checkout,
  slugs: string[] = entriesOf(root, MISSIONS_FOLDER),
): string[] {
  const within = (folder: string): string[] => entriesOf(root, folder).map((name) => join(folder, name));
  const surfaces = entriesOf(root, WORKTREES)
    .filter((name) => name.endsWith("-coord"))
    .map((name) => join(WORKTREES, name, MISSIONS_FOLDER, name.slice(0, -"-coord".length)));
  const runs = join(RUNTIME_FOLDER, "runs");
  const files = [
    ...["onus.json", MISSIONS_FOLDER, WORKTREES, RUNTIME_FOLDER, join(RUNTIME_FOLDER, "onus"), runs],
    ...slugs.flatMap((slug) => [join(MISSIONS_FOLDER, slug), join(MISSIONS_FOLDER, slug, "tasks")]),
    ...surfaces,
    ...within(runs),
  ];
  const refs = ["refs/heads", "refs/remotes"].flatMap((folder) => foldersUnder(gitFolder, folder));
  return [
    ...files.map((path) => join(root, path)),
    ...["packed-refs", "reftable", ...refs].map((path) => join(gitFolder, path)),
  ];
}

/** Whether a change at `path` can alter a mission's row. */
function concerns(root: string, path: string): (row: MissionRow) => boolean {
  const [top, name] = relative(root, path).split(sep);
  if (name && top === MISSIONS_FOLDER) return ({ slug }) => slug === name;
  if (name && top === WORKTREES) return ({ slug }) => name.startsWith(`${slug}-`);
  if (top === "onus.json") return () => false;
  if (name && path.startsWith(join(root, RUNTIME_FOLDER, "onus", sep)))
    return ({ slug }) => path.endsWith(`${sep}${slug}.json`);
  // Spec Kitty's run can stop a mission that is not over. A branch matters only where its worktree is missing.
  if (name && RUNTIME_FOLDER.startsWith(`${top}/`)) return ({ next }) => next.step !== "done";
  if (name) return ({ next, topology }) => next.step !== "done" && (!topology || isCoordinated(topology));
  return () => true;
}

export interface Followed {
  rows: MissionRow[];
  /** How many the repository has, followed or not. */
  total: number;
}

async function* rowsOnChange(checkout: Checkout, only?: string, signal?: AbortSignal): AsyncGenerator<Followed> {
  const { root } = checkout;
  const followed = (slugs: string[]): string[] => slugs.filter((slug) => only === undefined || slug === only);
  const rows = new Map<string, MissionRow>();
  const paths = (): string[] => boardPaths(checkout, followed(entriesOf(root, MISSIONS_FOLDER)));
  for await (const changed of watchPaths(paths, signal)) {
    const tests = changed.map((path) => concerns(root, path));
    const all = missionSlugs(root);
    const stale = followed(all).filter((slug) => {
      const row = rows.get(slug);
      return !row || tests.some((test) => test(row));
    });
    for (const mission of await summarizeMissions(root, stale)) rows.set(mission.slug, missionRow(mission));
    yield { rows: followed(all).flatMap((slug) => rows.get(slug) ?? []), total: all.length };
  }
}

/** Every mission, or `only` one, now and after each change on disk. Those that a change can concern are read again. */
export function followMissions(folder: string, only?: string, signal?: AbortSignal): AsyncGenerator<Followed> {
  const checkout = primaryCheckout(folder);
  // Refuses now, and not in the middle of a stream, a missions folder that cannot be listed.
  missionSlugs(checkout.root);
  return rowsOnChange(checkout, only, signal);
}

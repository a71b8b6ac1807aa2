import { join, relative, sep } from "node:path";
import { primaryCheckout, type Checkout } from "../engine/checkout";
import { attempt, BoardFault } from "../engine/fault";
import { isFolder, namesIn } from "../engine/files";
import { MISSIONS_FOLDER, missionSlugs } from "../engine/mission";
import { listMissions, viewMission, type MissionSummary } from "../engine/missions";
import { RUNTIME_FOLDER } from "../engine/snapshot";
import { missionRow, type MissionRow } from "../mission-rows";
import { watchPaths } from "./watch-paths";

/** Past this many changed missions, reading them all at once is quicker. */
const MOST_READ_SINGLY = 12;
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
export function boardPaths({ root, gitFolder }: Checkout): string[] {
  const within = (folder: string): string[] => entriesOf(root, folder).map((name) => join(folder, name));
  const surfaces = entriesOf(root, WORKTREES)
    .filter((name) => name.endsWith("-coord"))
    .map((name) => join(WORKTREES, name, MISSIONS_FOLDER, name.slice(0, -"-coord".length)));
  const runs = join(RUNTIME_FOLDER, "runs");
  const files = [
    ...["onus.json", MISSIONS_FOLDER, WORKTREES, RUNTIME_FOLDER, join(RUNTIME_FOLDER, "onus"), runs],
    ...within(MISSIONS_FOLDER).flatMap((mission) => [mission, join(mission, "tasks")]),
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
  // A branch matters only where its worktree is missing, and a snapshot only where it cannot be read.
  if (name) return ({ slug, fault }) => fault !== null || path.endsWith(`${sep}${slug}.json`);
  return () => true;
}

async function refresh(root: string, rows: Map<string, MissionRow>, changed: string[]): Promise<MissionSummary[]> {
  const tests = changed.map((path) => concerns(root, path));
  const slugs = new Set(missionSlugs(root));
  for (const slug of rows.keys()) if (!slugs.has(slug)) rows.delete(slug);
  const stale = [...slugs].filter((slug) => {
    const row = rows.get(slug);
    return !row || tests.some((test) => test(row));
  });
  if (stale.length > MOST_READ_SINGLY) return listMissions(root);
  // A mission can vanish between the listing and the reading.
  return Promise.all(stale.map((slug) => viewMission(root, slug))).catch(() => listMissions(root));
}

async function* rowsOnChange(checkout: Checkout, signal?: AbortSignal): AsyncGenerator<MissionRow[]> {
  const rows = new Map<string, MissionRow>();
  for await (const changed of watchPaths(() => boardPaths(checkout), signal)) {
    for (const mission of await refresh(checkout.root, rows, changed)) rows.set(mission.slug, missionRow(mission));
    yield [...rows.values()].sort((one, other) => (one.slug < other.slug ? -1 : 1));
  }
}

/** Every mission, now and after each change on disk. Only the missions that a change can concern are read again. */
export function followMissions(folder: string, signal?: AbortSignal): AsyncGenerator<MissionRow[]> {
  const checkout = primaryCheckout(folder);
  // Refuses now, and not in the middle of a stream, a missions folder that cannot be listed.
  missionSlugs(checkout.root);
  return rowsOnChange(checkout, signal);
}

import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { git, newFolder, write } from "@/tests/support/repository";
import { layOutBoard } from "../engine/lay-out";
import { viewMission } from "../engine/missions";
import { movePackage } from "../engine/move";
import { followMissions } from "./watch-boards";

test("every kind of change on disk reaches the list of missions", async () => {
  const { root } = await layOutBoard(newFolder(), {
    topology: "coord",
    slug: "first",
    issuedStep: "review",
    packages: [{ id: "WP01", title: "One", lane: "in_review", dependencies: [] }],
  });
  const { surface } = await viewMission(root, "first");
  const stop = new AbortController();
  let latest: string[] = [];
  const following = (async () => {
    for await (const rows of followMissions(root, stop.signal))
      latest = rows.map(({ slug, fault, answer }) => `${slug} ${fault?.code ?? answer!.rule}`);
  })();
  onTestFinished(() => {
    stop.abort();
    return following;
  });
  const shows = (...rows: string[]) => vi.waitFor(() => expect(latest).toEqual(rows), 20_000);

  await shows("first review_in_progress");
  await movePackage({ root, slug: "first", wp: "WP01", to: "planned", actor: "reviewer", reason: "No" });
  await shows("first claimable");
  write(root, { "kitty-specs/second/meta.json": "{" });
  await shows("first claimable", "second MISSION_FILE_UNREADABLE");
  write(root, { "kitty-specs/second/meta.json": "{}" });
  await shows("first claimable", "second not_finalized");
  write(root, { "kitty-specs/second/tasks/WP01.md": "no frontmatter" });
  await shows("first claimable", "second MISSION_FILE_UNREADABLE");
  rmSync(join(root, "kitty-specs/second"), { recursive: true });
  await shows("first claimable");
  git(root, "worktree", "remove", "--force", surface!.worktree!);
  await shows("first COORDINATION_WORKTREE_UNMATERIALIZED");
  git(root, "branch", "-D", surface!.branch!);
  await shows("first COORDINATION_BRANCH_DELETED");
});

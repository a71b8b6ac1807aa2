import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { git, newFolder, read, repository, write } from "@/tests/support/repository";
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
    for await (const { rows } of followMissions(root, undefined, stop.signal))
      latest = rows.map(
        ({ slug, next }) => `${slug} ${next.step}${/ is deleted/.test(next.because) ? " deleted" : ""}`,
      );
  })();
  onTestFinished(() => {
    stop.abort();
    return following;
  });
  const shows = (...rows: string[]) => vi.waitFor(() => expect(latest).toEqual(rows), 20_000);

  await shows("first blocked:review_in_progress");
  await movePackage({ root, slug: "first", wp: "WP01", to: "planned", actor: "reviewer", reason: "No" });
  await shows("first implement");
  write(root, { "kitty-specs/second/meta.json": "{" });
  await shows("first implement", "second blocked:fault");
  write(root, { "kitty-specs/second/meta.json": "{}" });
  await shows("first implement", "second null");
  write(root, { "kitty-specs/second/tasks/WP01.md": "no frontmatter" });
  await shows("first implement", "second blocked:fault");
  rmSync(join(root, "kitty-specs/second"), { recursive: true });
  await shows("first implement");
  const { file } = (await viewMission(root, "first")).run!;
  const running = read(root, file);
  write(root, { [file]: JSON.stringify({ issued_step_id: null, blocked_reason: "Failed" }) });
  await shows("first blocked:stopped");
  write(root, { [file]: running });
  await shows("first implement");
  git(root, "worktree", "remove", "--force", surface!.worktree!);
  await shows("first blocked:fault");
  git(root, "branch", "-D", surface!.branch!);
  await shows("first blocked:fault deleted");
});

test("following one mission reads no other", async () => {
  const root = repository({ "kitty-specs/a/meta.json": "{}", "kitty-specs/b/meta.json": "{}" });
  const stream = followMissions(root, "b");
  expect((await stream.next()).value).toMatchObject({ rows: [{ slug: "b" }], total: 2 });
  await stream.return(null);
});

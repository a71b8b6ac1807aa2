import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { addBoardTools } from "@/cli/mcp/board-tools";
import { primaryCheckout } from "@/server/boards/engine/checkout";
import { runCitedBy } from "@/server/boards/engine/citation";
import type { LaneOrUnseeded } from "@/server/boards/engine/lanes";
import { layOutBoard, type BoardLayout } from "@/server/boards/engine/lay-out";
import { withStatusLock } from "@/server/boards/engine/lock";
import { parseLog } from "@/server/boards/engine/log";
import { listMissions, viewMission } from "@/server/boards/engine/missions";
import { concludeReview, movePackage } from "@/server/boards/engine/move";
import { advance, query } from "@/server/boards/engine/next";
import { reduceLog } from "@/server/boards/engine/reduce";
import { repairBoard } from "@/server/boards/engine/repair";
import { boardStatus } from "@/server/boards/engine/status";
import { onus } from "../support/cli";
import { commit, git, newFolder, read, repository, write } from "../support/repository";

const slug = "codec-01KB0ARD";
const HOME = `kitty-specs/${slug}`;
const LOG = `${HOME}/status.events.jsonl`;
const COORD = `.worktrees/${slug}-coord`;

async function mission(lanes: LaneOrUnseeded[], layout: Partial<BoardLayout> = {}) {
  const packages = lanes.map((lane, index) => ({
    id: `WP${String(index + 1).padStart(2, "0")}`,
    title: "Work",
    lane,
    dependencies: [],
  }));
  const { root } = await layOutBoard(newFolder(), {
    topology: "single_branch",
    slug,
    packages,
    issuedStep: "implement",
    ...layout,
  });
  return { root, slug };
}

/** Runs a suggested command as a shell would, from another folder. */
const typed = (command: string) =>
  execa("sh", ["-c", `onus() { node "$0" "$@"; }; ${command}`, join(process.cwd(), "bin/onus.mjs")], { cwd: "/" });

const row = (from_lane: string, to_lane: string, minute: number, more = {}) =>
  JSON.stringify({
    event_id: `${minute}${to_lane}`,
    wp_id: "WP01",
    from_lane,
    to_lane,
    at: `2026-01-01T00:0${minute}:00Z`,
    actor: "a",
    force: false,
    execution_mode: "worktree",
    ...more,
  });

describe("the log", () => {
  test.each([
    ["a stale row is dropped", [row("genesis", "planned", 1), row("in_progress", "for_review", 2)], "planned"],
    ["a forced row applies", [row("genesis", "planned", 1), row("in_progress", "done", 2, { force: true })], "done"],
    ["stamps decide the order", [row("planned", "claimed", 2), row("genesis", "planned", 1)], "claimed"],
    [
      "a repeated id counts once",
      [row("genesis", "planned", 1), row("planned", "claimed", 2, { event_id: "1planned" })],
      "planned",
    ],
    [
      "a rollback beats a row of its own instant",
      [row("in_review", "planned", 1), row("planned", "claimed", 1, { event_id: "z" })],
      "planned",
    ],
    ["a rollback beats an approval", [row("in_review", "approved", 1), row("in_review", "planned", 2)], "planned"],
    [
      "real work overrides a seed",
      [row("genesis", "planned", 1, { actor: "migration:x" }), row("in_progress", "for_review", 2)],
      "for_review",
    ],
    [
      "a withdrawal follows its approval",
      [
        row("for_review", "in_review", 1),
        row("in_review", "approved", 5),
        row("approved", "planned", 2),
        row("planned", "claimed", 3),
      ],
      "claimed",
    ],
    [
      "other rows change nothing",
      [row("genesis", "planned", 1), "", '{"kind":"annotation"}', '{"event_type":"X"}'],
      "planned",
    ],
  ])("%s", (_, lines, lane) => expect(reduceLog(parseLog(lines.join("\n"), "log")).get("WP01")?.lane).toBe(lane));

  test.each([
    ["{", "is not valid JSON"],
    ["<<<<<<< HEAD", "is a merge conflict marker"],
    [row("planned", "doing", 1), 'has the invalid to_lane "doing"'],
    [row("planned", "claimed", 1, { actor: undefined }), "lacks actor"],
    ['{"kind":"note"}', "has the unknown kind"],
  ])("%s fails the read", (line, problem) =>
    expect(() => parseLog(`\n${line}`, "log")).toThrow(`Line 2 of log ${problem}`),
  );
});

describe("the run", () => {
  test("walks the planning steps, and leaves each only once its file exists", async () => {
    const asked = { root: repository({ [`${HOME}/meta.json`]: "{}" }), slug };
    const step = () => advance({ ...asked, result: "success" });
    expect(await query(asked)).toMatchObject({ mission_state: "not_started", preview_step: "discovery" });
    expect([(await step()).action, (await step()).action]).toEqual(["discovery", "specify"]);
    const held = await step();
    expect(held).toMatchObject({ action: "specify", guard_failures: ["Required artifact missing: spec.md"] });
    expect(existsSync(held.prompt_file!)).toBe(true);
    write(asked.root, { [`${HOME}/spec.md`]: "", [`${HOME}/plan.md`]: "" });
    expect([(await step()).action, (await step()).action, (await step()).action]).toEqual(["plan", "tasks", "tasks"]);
    write(asked.root, { [`${HOME}/tasks.md`]: "", [`${HOME}/tasks/WP01.md`]: "---\ntitle: A\n---\n" });
    expect((await step()).reason).toContain("WP01 has not been moved to planned");
    await movePackage({ ...asked, wp: "WP01", to: "planned", actor: "a" });
    expect(await step()).toMatchObject({ action: "implement", wp_id: "WP01", step_id: "implement" });
    expect(git(asked.root, "status", "--porcelain")).not.toContain(".kittify");
  });

  test("moves on in Onus's own snapshot, and a dry run writes none", async () => {
    const asked = await mission(["for_review"]);
    const { file } = (await viewMission(asked.root, slug)).run!;
    const theirs = read(asked.root, file);
    expect(await advance({ ...asked, result: "success", dryRun: true })).toMatchObject({ step_id: "review" });
    expect(readdirSync(join(asked.root, ".kittify/runtime"))).not.toContain("onus");
    await advance({ ...asked, result: "success" });
    expect((await viewMission(asked.root, slug)).run).toMatchObject({ source: "onus", issuedStep: "review" });
    await movePackage({ ...asked, wp: "WP01", to: "approved", actor: "a", force: true, reason: "Read" });
    expect(await advance({ ...asked, result: "success" })).toMatchObject({
      kind: "step",
      action: "accept",
      wp_id: null,
    });
    expect(await advance({ ...asked, result: "success" })).toMatchObject({ kind: "terminal", mission_state: "done" });
    expect(await query(asked)).toMatchObject({ mission_state: "done" });
    expect(await boardStatus(asked.root)).toMatchObject([{ step: "done" }]);
    expect(read(asked.root, file)).toBe(theirs);
  });

  test.each(["failed", "blocked"] as const)("a %s result stops both modes until the run is resumed", async (result) => {
    const asked = await mission(["planned"]);
    expect(await advance({ ...asked, result })).toMatchObject({ kind: "blocked", mission_state: "unknown" });
    expect(await query(asked)).toMatchObject({ mission_state: "blocked", wp_id: null });
    const { onus_command } = await advance({ ...asked, result: "success" });
    expect(await boardStatus(asked.root)).toMatchObject([{ step: "blocked:stopped", wp_id: null, onus_command }]);
    await typed(onus_command!);
    expect(await advance({ ...asked, result: "success" })).toMatchObject({ wp_id: "WP01", step_id: "implement" });
  });

  test("resumes the asking agent's own work first, from a lane worktree too", async () => {
    const asked = await mission(["in_progress", "planned"], { topology: "lanes" });
    await movePackage({ ...asked, wp: "WP02", to: "claimed", actor: "me" });
    const root = join(asked.root, `.worktrees/${slug}-lane-a/kitty-specs`);
    expect(await query({ root, slug, agent: "me" })).toMatchObject({ wp_id: "WP02" });
    expect(await query({ root, slug })).toMatchObject({
      wp_id: "WP01",
      reason: expect.stringContaining("held by implementer"),
    });
  });

  test("a merged mission is judged by the primary log, although its branch is gone", async () => {
    const { root } = await mission(["done"], { topology: "coord", surface: "deleted" });
    write(root, {
      [`${HOME}/meta.json`]: read(root, `${HOME}/meta.json`).replace('"mission_number": null', '"mission_number": 7'),
    });
    expect(await advance({ root, slug, result: "success" })).toMatchObject({ kind: "terminal", mission_number: "7" });
  });
});

describe("reading", () => {
  test("files as people save them give the same board", async () => {
    const { root } = await mission(["planned", "planned"]);
    write(root, { [LOG]: `\uFEFF${read(root, LOG).replaceAll("\n", "\r\n\r\n")}` });
    for (const dependencies of ["[WP02]", "\r\n  - WP02", "WP02, wp02", '"[WP02]"']) {
      write(root, {
        [`${HOME}/tasks/WP01.md`]: `\uFEFF---\r\nwork_package_id: WP01\r\nlane: done\r\ndependencies: ${dependencies}\r\n---\r\n`,
      });
      expect((await viewMission(root, slug)).packages[0]).toMatchObject({ lane: "planned", waitingFor: ["WP02"] });
    }
  });

  test("a broken mission is named, hides no other, and leads nowhere outside", async () => {
    const { root } = await mission(["planned"]);
    const outside = write(newFolder(), { log: row("genesis", "done", 1), "state.json": '{"issued_step_id":"review"}' });
    write(root, {
      "kitty-specs/a/meta.json": "{",
      "kitty-specs/b/status.events.jsonl": { link: join(outside, "log") },
      "kitty-specs/c/meta.json": JSON.stringify({ mid8: "/../../..", coordination_branch: "x" }),
      "kitty-specs/d/meta.json": "{}",
      "kitty-specs/e/tasks/WP01.md": "---\nwork_package_id: WP02\n---\n",
      "kitty-specs/f": { link: outside },
      ".kittify/runtime/feature-runs.json": JSON.stringify({ d: { run_id: "r", run_dir: outside } }),
    });
    const [FILE, OUTSIDE] = ["MISSION_FILE_UNREADABLE", "PATH_OUTSIDE_REPOSITORY"];
    const answers = (await listMissions(root)).map(({ slug, fault, answer }) => [slug, fault?.code ?? answer?.wpId]);
    expect(Object.fromEntries(answers)).toEqual({
      a: FILE,
      b: OUTSIDE,
      c: FILE,
      d: OUTSIDE,
      e: FILE,
      f: OUTSIDE,
      [slug]: "WP01",
    });
    await expect(query({ root, slug: "../kitty-specs" })).rejects.toThrow("is not a mission's slug");
  });

  test("a logged package with no file is canceled by the suggested command, whatever the slug", async () => {
    const root = repository({ "kitty-specs/it's $A/status.events.jsonl": row("genesis", "done", 1) });
    const asked = { root, slug: "it's $A" };
    const { onus_command, guard_failures } = await query(asked);
    expect(guard_failures[0]).toContain("The log names WP01, with no file in tasks/.");
    await expect(movePackage({ ...asked, wp: "WP01", to: "planned", actor: "a" })).rejects.toThrow("only be canceled");
    expect((await typed(onus_command!)).stdout).toBe("WP01: done → canceled");
    expect(await query(asked)).toMatchObject({ mission_state: "not_started" });
  });

  test("a merged mission's unfinished packages are closed, and only begun work is called done", async () => {
    const asked = await mission(["for_review", "planned", "done"]);
    write(asked.root, { [`${HOME}/meta.json`]: '{"mission_number": 7}' });
    const close = async () => (await typed((await query(asked)).onus_command!)).stdout;
    expect([await close(), await close()]).toEqual(["WP01: for_review → done", "WP02: planned → canceled"]);
    expect(await query(asked)).toMatchObject({ mission_state: "done" });
  });

  test.each(["absent", "checked out"])(
    "a new mission is sound while its coordination worktree is %s",
    async (state) => {
      const root = repository({ ".gitignore": ".worktrees/" });
      git(root, "branch", "kitty/new");
      if (state === "checked out") git(root, "worktree", "add", COORD, "kitty/new");
      write(root, {
        [`${HOME}/meta.json`]: '{"coordination_branch": "kitty/new"}',
        [LOG]: '{"event_type": "MissionCreated"}',
      });
      expect(await query({ root, slug })).toMatchObject({ mission_state: "not_started" });
      expect(await repairBoard(root)).toMatchObject([{ outcome: "healthy" }]);
      write(root, { [`${HOME}/tasks.md`]: "", [`${HOME}/tasks/WP01.md`]: "---\ntitle: A\n---\n" });
      expect((await query({ root, slug })).guard_failures).toEqual(["WP01 has not been moved to planned."]);
      await movePackage({ root, slug, wp: "WP01", to: "planned", actor: "a" });
      expect(parseLog(git(root, "show", `kitty/new:${LOG}`), LOG)).toMatchObject([{ to_lane: "planned" }]);
      git(root, "worktree", "remove", COORD);
      rmSync(join(root, HOME, "tasks.md"));
      expect(await query({ root, slug })).toMatchObject({ error_code: "COORDINATION_WORKTREE_UNMATERIALIZED" });
    },
  );

  test("the view shows the stale copy's answer, and names what to watch", async () => {
    const { root } = await mission(["for_review"], { topology: "coord" });
    const view = await viewMission(root, slug);
    expect(view).toMatchObject({
      answer: { step: "review" },
      primary: { differs: true, answer: { step: "implement" } },
    });
  });
});

describe("moves", () => {
  test("what is not legal is refused, and writes nothing", async () => {
    const asked = await mission(["planned", "in_review"]);
    write(asked.root, { [`${HOME}/tasks/WP01.md`]: "---\ndependencies: [WP02]\n---\n" });
    const before = read(asked.root, LOG);
    for (const [move, message] of [
      [{ to: "done" }, "cannot move from planned to done"],
      [{ to: "claimed" }, "waits for WP02"],
      [{ to: "done", force: true }, "needs a reason"],
      [{ to: "blocked", expectedLane: "claimed" }, "has moved meanwhile"],
      [{ to: "approved", wp: "WP02" }, "a review reference"],
      [{ to: "planned", wp: "WP09" }, 'no package "WP09"'],
    ] as const) {
      await expect(movePackage({ ...asked, wp: "WP01", actor: "a", ...move })).rejects.toThrow(message);
    }
    expect(read(asked.root, LOG)).toBe(before);
  });

  test("a review is concluded once, on the coordination branch", async () => {
    const { root } = await mission(["for_review"], { topology: "coord", issuedStep: "review" });
    commit(root, { ".kittify/metadata.yaml": "spec_kitty:\n  version: 4.0.0rc7\n" });
    const expectedLastEventId = (await viewMission(root, slug)).packages[0]!.lastEventId;
    const review = {
      root,
      slug,
      wp: "WP01",
      approved: false,
      actor: "r",
      reason: "Wrong",
      reviewRef: "run-1",
      expectedLastEventId,
    };
    expect(await concludeReview(review)).toMatchObject([
      { to_lane: "in_review" },
      { to_lane: "planned", review_result: { verdict: "changes_requested" } },
    ]);
    await expect(concludeReview({ ...review, approved: true })).rejects.toThrow("has moved since its review began");
    expect(await advance({ root, slug, result: "success" })).toMatchObject({ action: "implement", wp_id: "WP01" });
    expect([git(root, "status", "--porcelain"), git(join(root, COORD), "status", "--porcelain")]).toEqual(["", ""]);
  });

  test("each rejection by hand gets a feedback file, and its row still cites its run", async () => {
    const asked = { ...(await mission(["approved"], { topology: "coord" })), wp: "WP01", actor: "r: 1" };
    const [first] = await movePackage({ ...asked, to: "in_progress" });
    const [second] = await movePackage({ ...asked, to: "planned", reason: "Too long", reviewRef: "onus://runs/abc" });
    expect([first, second].map((row) => [row.review_ref, runCitedBy(row)])).toEqual([
      [`review-cycle://${slug}/WP01/review-cycle-1.md`, null],
      [`review-cycle://${slug}/WP01/review-cycle-2.md`, "abc"],
    ]);
    expect(runCitedBy({ ...first, review_ref: "onus://runs/old" })).toBe("old");
    const file = `${HOME}/tasks/WP01/review-cycle-2.md`;
    expect(read(asked.root, file)).toMatch(/cycle_number: 2\n[^]*reviewer_agent: 'r: 1'\n[^]*---\n\nToo long\n/);
    expect(git(asked.root, "show", `kitty/mission-${slug}:${file}`)).toBe(read(asked.root, file));
    expect(read(asked.root, `${HOME}/tasks/WP01.md`)).toContain("## Review feedback, cycle 2\n\nToo long");
  });

  test("the agent that an annotation names is released by a rejection, and replaced by the next", async () => {
    const asked = { ...(await mission(["in_review"], { topology: "lanes" })), wp: "WP01", reason: "No" };
    appendFileSync(join(asked.root, LOG), '{"kind": "annotation", "wp_id": "WP01", "delta": {"agent": "first"}}\n');
    for (const to of ["planned", "claimed", "in_progress", "for_review"] as const)
      await movePackage({ ...asked, to, actor: "second" });
    const rows = read(asked.root, LOG)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.flatMap(({ delta }) => delta ?? [])).toEqual([
      { agent: "first" },
      { release_runtime_claim: true },
      { agent: "second" },
    ]);
    expect(rows.at(-1).policy_metadata.lane_head).toBe(
      git(asked.root, "rev-parse", `kitty/mission-${slug}-lane-a`).trim(),
    );
  });

  test("a rejection that cannot be committed leaves no file behind", async () => {
    const asked = await mission(["in_review"], { topology: "coord" });
    write(asked.root, { [`.git/refs/heads/kitty/mission-${slug}.lock`]: "" });
    await expect(movePackage({ ...asked, wp: "WP01", to: "planned", actor: "r", reason: "No" })).rejects.toThrow(
      "Nothing was moved",
    );
    expect([".", COORD].map((tree) => git(join(asked.root, tree), "status", "--porcelain"))).toEqual(["", ""]);
  });

  test.each([
    ["work", "agents: { auto_commit: true }", true],
    ["work", "\uFEFFagents:\r\n  auto_commit: false\r\n", false],
    ["work", "protection: { protected_branches: [work] }", false],
    ["main", "agents: {}", false],
  ])("in the primary checkout on %s, with %j, a move is committed: %s", async (branch, config, isCommitted) => {
    const asked = await mission(["planned"], { topology: "single_branch" });
    git(write(asked.root, { ".kittify/config.yaml": config }), "checkout", "-B", branch);
    await movePackage({ ...asked, wp: "WP01", to: "claimed", actor: "a" });
    expect(git(asked.root, "status", "--porcelain")).toBe(`${isCommitted ? "" : ` M ${LOG}\n`}?? .kittify/\n`);
  });

  test("a move counts after a row from the future that ends without a newline", async () => {
    const asked = await mission(["genesis"]);
    write(asked.root, { [LOG]: row("genesis", "planned", 1, { at: "2099-01-01T00:00:00Z" }) });
    await movePackage({ ...asked, wp: "WP01", to: "claimed", actor: "a" });
    expect((await viewMission(asked.root, slug)).lanes).toEqual({ WP01: "claimed" });
  });

  test("ten concurrent processes lose no row and tear none", async () => {
    const { root } = await mission(Array(10).fill("planned"), { topology: "coord" });
    const ids = Object.keys((await viewMission(root, slug)).lanes);
    const results = await Promise.all(
      ids.map((id) => onus(["board", "move", id, "claimed", "--repo", root, "--mission", slug, "--agent", id])),
    );
    expect(results.map(({ exitCode, stderr }) => exitCode || stderr)).toEqual(Array(10).fill(""));
    const rows = parseLog(git(root, "show", `kitty/mission-${slug}:${LOG}`), LOG);
    expect(
      rows
        .slice(10)
        .map(({ wp_id, actor }) => `${wp_id} ${actor}`)
        .sort(),
    ).toEqual(ids.map((id) => `${id} ${id}`));
  });

  test("of ten claims on one package, one wins", async () => {
    const asked = await mission(["planned"]);
    const claims = await Promise.allSettled(
      [..."abcdefghij"].map((actor) => movePackage({ ...asked, wp: "WP01", to: "claimed", actor })),
    );
    expect(claims.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    expect(parseLog(read(asked.root, LOG), LOG)).toHaveLength(2);
  });

  test.each(["codec", slug])("the lock keeps out a writer that locks on %s", async (name) => {
    const { root } = await mission(["planned"], { slug: "codec", topology: "coord" });
    const take = "import fcntl, sys; fcntl.flock(open(sys.argv[1]), fcntl.LOCK_EX | fcntl.LOCK_NB)";
    const isFree = async () =>
      !(await execa("python3", ["-c", take, `.git/spec-kitty-locks/${name}.status.lock`], { cwd: root, reject: false }))
        .failed;
    expect([await withStatusLock(primaryCheckout(root), "codec", isFree), await isFree()]).toEqual([false, true]);
  });
});

describe("repair", () => {
  test.each(["unmaterialized", "empty", "deleted"] as const)(
    "the command of a surface that is %s brings back its log",
    async (surface) => {
      const { root } = await mission(["for_review"], { topology: "coord", surface });
      await expect(movePackage({ root, slug, wp: "WP01", to: "blocked", actor: "a" })).rejects.toThrow(surface);
      const { onus_command } = await query({ root, slug });
      await typed(onus_command!);
      expect(await query({ root, slug })).toMatchObject({ preview_step: "review", wp_id: "WP01" });
    },
  );

  test.each([
    ["coord", "deleted"],
    ["coord", "deleted in a commit"],
    ["coord", "begun again"],
    ["lanes", "deleted"],
  ] as const)("a %s log that is %s is a fault, and comes back", async (topology, loss) => {
    const { root } = await mission(["for_review"], { topology });
    const { logFile } = (await viewMission(root, slug)).surface!;
    const [whole, later] = [read(root, logFile), loss === "begun again" ? '{"event_type":"X"}\n' : ""];
    rmSync(join(root, logFile));
    if (later) write(root, { [logFile]: later });
    if (loss === "deleted in a commit") git(join(root, COORD), "commit", "-am", "Tidy");
    expect(await query({ root, slug })).toMatchObject({ error_code: "STATUS_LOG_MISSING" });
    await expect(movePackage({ root, slug, wp: "WP01", to: "planned", actor: "a" })).rejects.toThrow("deleted");
    expect(await repairBoard(root)).toMatchObject([{ outcome: "repaired" }]);
    expect(read(root, logFile)).toBe(whole + later);
  });

  test("a fresh clone, and a locked worktree whose folder was deleted", async () => {
    const { root } = await mission(["for_review"], { topology: "coord" });
    const clone = newFolder();
    git(root, "clone", root, clone);
    git(root, "worktree", "lock", COORD);
    rmSync(join(root, COORD), { recursive: true });
    for (const each of [clone, root]) {
      expect(await repairBoard(each)).toMatchObject([{ outcome: "repaired" }]);
      expect((await viewMission(each, slug)).lanes).toEqual({ WP01: "for_review" });
    }
  });

  test("a folder left where the worktree belongs is not taken for the surface", async () => {
    const { root } = await mission(["for_review"], { topology: "coord", surface: "unmaterialized" });
    write(root, { [`${COORD}/${HOME}/status.json`]: "{}" });
    expect(await query({ root, slug })).toMatchObject({ error_code: "COORDINATION_WORKTREE_UNMATERIALIZED" });
    expect(await repairBoard(root)).toMatchObject([{ outcome: "repaired" }]);
    expect((await viewMission(root, slug)).lanes).toEqual({ WP01: "for_review" });
  });

  test("the stale log replaces a lost one only on request", async () => {
    const { root } = await mission(["for_review"], { topology: "coord", surface: "deleted" });
    git(root, "prune");
    expect(await repairBoard(root, slug)).toMatchObject([
      { outcome: "needs_attention", message: expect.stringContaining("--from-primary") },
    ]);
    expect(await repairBoard(root, slug, { fromPrimary: true })).toMatchObject([{ outcome: "repaired" }]);
    expect((await viewMission(root, slug)).lanes).toEqual({ WP01: "in_progress" });
  });

  test("only an unfinished last line is set aside", async () => {
    const { root } = await mission(["planned"]);
    appendFileSync(join(root, LOG), '{"event_id":"0');
    expect(await query({ root, slug })).toMatchObject({
      error_code: "STATUS_LOG_UNREADABLE",
      reason: expect.stringContaining("Line 2"),
    });
    expect(await repairBoard(root)).toMatchObject([{ outcome: "repaired" }]);
    appendFileSync(join(root, LOG), '{"event_id":"0\n');
    expect(await repairBoard(root)).toMatchObject([{ outcome: "needs_attention" }]);
  });
});

test("onus next exits 0 on a query, 1 on a blocked advance and 2 on bad input, and opens no database", async () => {
  const { root } = await mission(["in_review"]);
  const ONUS_HOME = newFolder();
  const exitOf = async (...args: string[]) =>
    (await onus(["next", "--repo", root, "--mission", ...args], { ONUS_HOME })).exitCode;
  expect([await exitOf(slug), await exitOf(slug, "--result", "success"), await exitOf("other")]).toEqual([0, 1, 2]);
  expect(readdirSync(ONUS_HOME)).toEqual([]);
});

test("an agent gets the query and the status over MCP", async () => {
  const server = new McpServer({ name: "onus", version: "0" });
  addBoardTools(server, (await mission(["for_review"])).root);
  const client = new Client({ name: "agent", version: "0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const use = async (name: string, input = {}) =>
    JSON.parse(((await client.callTool({ name, arguments: input })).content as { text: string }[])[0]!.text);
  expect(await use("board_query", { mission: slug })).toMatchObject({ preview_step: "review", wp_id: "WP01" });
  expect(await use("board_status")).toMatchObject([{ slug, step: "review", lanes: { WP01: "for_review" } }]);
  await client.close();
});

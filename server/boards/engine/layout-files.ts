import { sha256 } from "@/server/platform/digest";
import { STEPS, isCoordinated, type Lane, type LaneOrUnseeded, type SurfaceState, type Topology } from "./lanes";
import { logText, type Transition } from "./log";
import { MISSIONS_FOLDER } from "./mission";
import { RUN_INDEX, RUNTIME_FOLDER } from "./snapshot";
import { LOG_NAME } from "./surface";

export interface PackageLayout {
  /** `WP` and digits. */
  id: string;
  title: string;
  /** `genesis` leaves it unseeded. */
  lane: LaneOrUnseeded;
  dependencies: string[];
  /** A reviewer has sent it back to `planned` once, on the way to its lane. */
  rejected?: boolean;
  /** False cancels it without an operator's reason, so that what depends on it still waits. */
  ended?: boolean;
}

export interface BoardLayout {
  topology: Topology;
  slug: string;
  packages: PackageLayout[];
  /** Written as Spec Kitty's snapshot. Null leaves the mission with no run. */
  issuedStep: string | null;
  /** Ignored on a topology without a coordination surface. */
  surface?: SurfaceState;
}

export interface LayoutFiles {
  /** Tracked in the primary checkout. */
  primary: Record<string, string>;
  runtime: Record<string, string>;
  coordination: { worktree: string; branch: string; logFile: string; log: string } | null;
  laneWorktrees: { worktree: string; branch: string }[];
}

const WAY: Lane[] = ["planned", "claimed", "in_progress", "for_review", "in_review", "approved", "done"];
const WORK_LANES = ["lane-a", "lane-b", "lane-c"];
const START = Date.UTC(2026, 0, 5, 9);

function lanesWalked({ lane, rejected }: PackageLayout): Lane[] {
  if (lane === "genesis") return [];
  const way: Lane[] = WAY.includes(lane) ? WAY.slice(0, WAY.indexOf(lane) + 1) : ["planned", lane];
  return rejected ? [...WAY.slice(0, WAY.indexOf("approved")), ...way] : way;
}

function rowsOf(work: PackageLayout, place: number, mission_slug: string, mission_id: string): Transition[] {
  return lanesWalked(work).map((to_lane, step, lanes) => {
    const from_lane = lanes[step - 1] ?? "genesis";
    const approves = to_lane === "approved" || to_lane === "done";
    const review = {
      reviewer: "reviewer",
      verdict: approves ? "approved" : "changes_requested",
      reference: `review-${work.id}`,
    };
    const serial = place * 20 + step;
    return {
      event_id: `01${String(serial).padStart(24, "0")}`,
      mission_slug,
      mission_id,
      wp_id: work.id,
      from_lane,
      to_lane,
      at: new Date(START + serial * 60_000).toISOString().replace(".000Z", "+00:00"),
      actor:
        step === 0 ? "planner" : approves || [from_lane, to_lane].includes("in_review") ? "reviewer" : "implementer",
      force: false,
      execution_mode: "worktree",
      ...(from_lane === "in_review" && {
        review_ref: review.reference,
        review_result: review,
        reason: approves ? null : "Changes requested",
      }),
      ...(approves && { evidence: { review } }),
      ...(to_lane === "canceled" && work.ended !== false && { reason: "No longer needed", reason_source: "operator" }),
    };
  });
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The steps of a run, which Spec Kitty reads beside its snapshot. JSON is YAML too. */
const TEMPLATE = json({
  mission: { key: "software-dev", name: "Software development", version: "1" },
  steps: STEPS.map((id, place) => ({ id, title: id, depends_on: STEPS.slice(0, place).slice(-1) })),
});

function runtimeFiles({ slug, issuedStep }: BoardLayout, mission_id: string): Record<string, string> {
  if (issuedStep === null) return {};
  const run = { run_id: `run-${mission_id}`, mission_key: "software-dev", mission_id, mission_slug: slug };
  const run_dir = `${RUNTIME_FOLDER}/runs/${run.run_id}`;
  const issuedAt = STEPS.findIndex((step) => step === issuedStep);
  const completed_steps = STEPS.filter((_, at) => at < issuedAt);
  const template = { template_path: `${run_dir}/mission_template_frozen.yaml`, template_hash: sha256(TEMPLATE) };
  return {
    [template.template_path]: TEMPLATE,
    [RUN_INDEX]: json({ [mission_id]: { ...run, run_dir, mission_type: "software-dev" } }),
    [`${run_dir}/state.json`]: json({
      ...run,
      ...template,
      issued_step_id: issuedStep,
      completed_steps,
      blocked_reason: null,
    }),
  };
}

export function layoutFiles(layout: BoardLayout): LayoutFiles {
  const { slug, topology, packages } = layout;
  const mid8 = /-([0-7][0-9A-HJKMNP-TV-Z]{7})$/.exec(slug)?.[1] ?? "01KB0ARD";
  const mission_id = mid8.padEnd(26, "0");
  const name = slug.endsWith(`-${mid8}`) ? slug : `${slug}-${mid8}`;
  const branch = `kitty/mission-${name}`;
  const coordinated = isCoordinated(topology);
  const histories = packages.map((work, place) => rowsOf(work, place, slug, mission_id));
  const lanes = (topology.startsWith("lanes") ? WORK_LANES.slice(0, packages.length) : []).map((lane_id, place) => ({
    lane_id,
    wp_ids: packages.filter((_, index) => index % WORK_LANES.length === place).map(({ id }) => id),
    write_scope: [],
    predicted_surfaces: [],
    depends_on_lanes: [],
    parallel_group: 0,
  }));
  const created_at = new Date(START).toISOString();
  const identity = { mission_slug: slug, mission_id, target_branch: "main" };
  const files: Record<string, string> = {
    "meta.json": json({
      ...identity,
      slug,
      friendly_name: slug,
      mission_type: "software-dev",
      mission_number: null,
      created_at,
      topology,
      ...(coordinated && { coordination_branch: branch }),
    }),
    "spec.md": "# Specification\n",
    "plan.md": "# Plan\n",
    "tasks.md": `# Tasks\n${packages.map(({ id, title }) => `\n## ${id}: ${title}\n`).join("")}`,
    // The stale copy is one move behind for every package.
    [LOG_NAME]: logText(histories.flatMap((rows) => (coordinated ? rows.slice(0, -1) : rows))),
  };
  if (lanes.length > 0)
    files["lanes.json"] = json({
      version: 1,
      ...identity,
      mission_branch: branch,
      lanes,
      computed_at: created_at,
      computed_from: "layout",
    });
  for (const { id, title, dependencies } of packages) {
    files[`tasks/${id}.md`] =
      `---\nwork_package_id: ${id}\ntitle: ${JSON.stringify(title)}\ndependencies: ${JSON.stringify(dependencies)}\n---\n\n# ${id}: ${title}\n`;
  }
  return {
    primary: Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`${MISSIONS_FOLDER}/${slug}/${path}`, text]),
    ),
    runtime: runtimeFiles(layout, mission_id),
    coordination: coordinated
      ? {
          worktree: `.worktrees/${name}-coord`,
          branch,
          logFile: `${MISSIONS_FOLDER}/${name}/${LOG_NAME}`,
          log: logText(histories.flat()),
        }
      : null,
    laneWorktrees: lanes.map(({ lane_id }) => ({
      worktree: `.worktrees/${name}-${lane_id}`,
      branch: `${branch}-${lane_id}`,
    })),
  };
}

import type { Order } from "@/server/audit/events";
import type { CoderChoice } from "@/server/coding/coder";
import { inputsOf } from "@/server/engine/evidence/check-inputs";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { assertWritable } from "@/server/platform/git/remote";
import { listSome } from "@/server/platform/words";
import { checkCommandsOf, CONFIG_FILE, packageKey } from "@/server/projects/config/config";
import { governingFilesOf } from "@/server/projects/config/governing-files";
import { resolvePackage, type PackageProvisions } from "@/server/projects/config/work-packages";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import { enqueue, type Submission } from "@/server/runs/submit";
import type { Standard } from "@/server/standards/standard";
import { viewMission, type MissionView, type WorkPackage } from "../engine/missions";
import { patchOfLane, patchOfMerge } from "./lane-patches";
import { claimsOf, lanesUnderReview, sourceDigestOf, startOfWork } from "./trees";

export interface ReviewRequest extends Submission {
  slug: string;
  /** Null asks for a verdict on the merged tree. */
  wp: string | null;
}

function packageUnderReview({ slug, packages }: MissionView, wp: string): WorkPackage {
  const work = packages.find(({ id }) => id === wp.trim().toUpperCase());
  if (!work) throw new InputError(`${slug} has no package "${wp}".`, "NOT_FOUND");
  if (work.lane !== "for_review" && work.lane !== "in_review")
    throw new InputError(
      `${work.id} is ${work.lane}. Only a package in for_review or in_review is reviewed.`,
      "CONFLICT",
    );
  return work;
}

/** One run judges one standard, and a verdict on some of a package's provisions must not approve it. */
function standardHolding(listed: PackageProvisions["listed"]): Standard | undefined {
  const [standard, rival] = new Set(listed.map((each) => each.standard));
  if (rival) throw new InputError("These provisions lie in several standards, and one review judges one standard.");
  return standard;
}

/** Its half-made edits may lie in the tree in which `work` is judged. */
function isUnfinishedBeside(other: WorkPackage, work: WorkPackage): boolean {
  return other !== work && other.worktree === work.worktree && !other.ended && claimsOf(other).length > 0;
}

function judgesTheLane({ folder: root, config, included }: LoadedProject): (path: string) => boolean {
  const isGoverning = governingFilesOf({ config, included });
  const inputs = checkCommandsOf(config).map((check) => inputsOf({ check, buildCommands: [], root }));
  return (path) => isGoverning(path) || inputs.some((isInput) => isInput(path));
}

async function changeUnderReview(
  view: MissionView,
  wp: string | null,
  project: LoadedProject,
): Promise<{ coder: CoderChoice; patch?: Buffer }> {
  const lanes = await lanesUnderReview(view, wp);
  const [first] = lanes;
  if (!first) return { coder: { kind: "none" } };
  const patch = await (wp ? patchOfLane(view.root, first, judgesTheLane(project)) : patchOfMerge(view.root, lanes));
  return { coder: { kind: "lanes", names: lanes.map(({ name }) => name), digest: sha256(patch) }, patch };
}

/** Queues the run that reviews a package. The provisions and checks are those of the primary checkout. */
export async function startReview({ slug, wp: given, ...submission }: ReviewRequest): Promise<string> {
  assertWritable(submission.project.repository);
  const view = await viewMission(submission.project.repository, slug);
  if (view.fault) throw new InputError(view.fault.message, "CONFLICT");
  const work = given === null ? null : packageUnderReview(view, given);
  const wp = work?.id ?? null;
  const project = await loadProjectToJudge(submission.project, submission.actor);
  const packagesOf = (wanted: (each: WorkPackage) => boolean): PackageProvisions[] =>
    view.packages.filter(wanted).map(({ id }) => resolvePackage(project, project.config, packageKey(slug, id)));
  const judged = packagesOf((each) => (work ? each === work : each.lane !== "canceled"));
  const problem = judged.find(({ isWhole }) => !isWhole)?.problem;
  if (problem) throw new InputError(problem, "CONFLICT");
  const standard = standardHolding(judged.flatMap(({ listed }) => listed));
  if (!standard) {
    throw new InputError(
      `${wp ?? slug} has no provisions. Bind some on the Board screen, or add "${packageKey(slug, wp ?? "WP01")}" under "work_packages" in ${CONFIG_FILE}.`,
    );
  }
  const namesIn = (packages: PackageProvisions[]): string[] => [
    ...new Set(
      packages.flatMap(({ listed }) => listed).flatMap((each) => (each.standard === standard ? each.name : [])),
    ),
  ];
  const provisions = namesIn(judged);
  // Taken first: should a tree change while it is read, the review then counts as stale.
  const sourceDigest = await sourceDigestOf(view, wp);
  const { coder, patch } = await changeUnderReview(view, wp, project);
  const order: Order = {
    request: `${wp ? `Review ${wp} of ${slug}` : `Judge the merged lanes of ${slug}`} against ${listSome(provisions, 6)}.`,
    coder,
    verify: { standardId: standard.id, section: null },
    review: {
      mission: slug,
      wp,
      provisions,
      elsewhere: work ? namesIn(packagesOf((each) => isUnfinishedBeside(each, work))) : [],
      since: await startOfWork(view, wp),
      lastEventId: work?.lastEventId ?? null,
      sourceDigest,
      actor: submission.actor,
    },
  };
  return enqueue(submission, order, patch);
}

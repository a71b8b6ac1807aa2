import type { BoardAnswer, RuleId } from "./authority";
import { listMissions, viewMission, type MissionSummary, type WorkPackage } from "./missions";

/** One mission, as `onus board status` and the MCP server report it. */
export interface MissionStatus extends Pick<MissionSummary, "slug" | "topology" | "lanes" | "fault"> {
  step: BoardAnswer["step"] | "blocked:fault";
  wp_id: string | null;
  rule: RuleId | null;
  reason: string;
  /** Given when one mission is asked for. */
  packages?: Pick<WorkPackage, "id" | "title" | "lane" | "holder" | "dependencies" | "waitingFor">[];
}

function statusOf({ slug, topology, answer, fault, lanes }: MissionSummary): MissionStatus {
  const reason = answer?.because ?? fault?.message ?? "";
  return {
    slug,
    topology,
    step: answer ? answer.step : "blocked:fault",
    wp_id: answer?.wpId ?? null,
    lanes,
    rule: answer?.rule ?? null,
    reason,
    fault,
  };
}

export async function boardStatus(root: string, slug?: string): Promise<MissionStatus[]> {
  if (slug === undefined) return (await listMissions(root)).map(statusOf);
  const view = await viewMission(root, slug);
  const packages = view.packages.map(({ id, title, lane, holder, dependencies, waitingFor }) => ({
    id,
    title,
    lane,
    holder,
    dependencies,
    waitingFor,
  }));
  return [{ ...statusOf(view), packages }];
}

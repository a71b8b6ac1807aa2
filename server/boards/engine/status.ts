import type { RuleId } from "./authority";
import { listMissions, viewMission, type MissionSummary, type Outlook, type WorkPackage } from "./missions";

/** One mission, as `onus board status` and the MCP server report it. */
export interface MissionStatus extends Pick<MissionSummary, "slug" | "topology" | "lanes" | "fault"> {
  step: Outlook["step"];
  wp_id: string | null;
  rule: RuleId | null;
  reason: string;
  /** As in a blocked envelope. */
  onus_command: string | null;
  /** Given when one mission is asked for. */
  packages?: Pick<WorkPackage, "id" | "title" | "lane" | "holder" | "dependencies" | "waitingFor">[];
}

function statusOf({ slug, topology, answer, fault, next, lanes }: MissionSummary): MissionStatus {
  return {
    slug,
    topology,
    step: next.step,
    wp_id: next.wpId,
    lanes,
    rule: answer?.rule ?? null,
    reason: next.because,
    onus_command: next.remedy?.command ?? null,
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

import { findProject } from "@/server/projects/projects";
import { checkoutOrFault } from "@/server/runs/freshness";
import { concernsOf } from "@/server/runs/standing/concerns";

export async function concernsIn(projectId: string) {
  const project = await findProject(projectId);
  return concernsOf(project, await checkoutOrFault(project, "test"), "test");
}

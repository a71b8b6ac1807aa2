import type { EventOf } from "./events";

export function archivedSentence({ runId, project, files }: EventOf<"run.archived">): string {
  return `Run ${runId} of ${project.name} was archived to ${files.map(({ path }) => path).join(" and ")}.`;
}

/** Whether an error's message is what an archived run's address answers. */
export function speaksOfArchive(message: string): boolean {
  return /^Run \S+ of .* was archived to /s.test(message);
}

import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { projectAt } from "@/server/projects/projects";
import { previewRequest } from "@/server/runs/preview";
import { inform, print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional(), project: z.string() });

export async function classifyCommand(request: string, given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const preview = await previewRequest(await projectAt(options.project), request, localActor());
  if (preview.problem) inform(`warning: ${preview.problem}`);
  const provisions = preview.citations.map(({ provision }) => provision.label);
  print(
    options,
    { class: preview.class, reason: preview.reason, provisions },
    () => `${preview.class}: the request ${preview.reason}.`,
  );
}

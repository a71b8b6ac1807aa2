import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { acceptEdits } from "@/server/runs/accept-edits";
import { runSummary } from "@/server/runs/read-runs";
import { carryOut, commonOptions, submission } from "./run";

const acceptOptions = commonOptions.omit({ project: true }).extend({ reason: z.string().trim() });

export async function acceptCommand(id: string, given: unknown): Promise<void> {
  const options = acceptOptions.parse(given);
  const { reason } = options;
  if (reason === "") throw new InputError("--reason is empty. Say why the edits are right.");
  const { actor, owner } = await submission({ ...options, project: (await runSummary(id)).project.path });
  await carryOut(await acceptEdits({ id, reason, actor, owner }), options);
}

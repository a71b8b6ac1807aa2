import { z } from "zod";
import { submitGate } from "@/server/runs/submit";
import { carryOut, commonOptions, submission } from "./run";

const gateOptions = commonOptions.extend({ base: z.string(), approvedBy: z.string().optional() });

export async function gateCommand(given: unknown): Promise<void> {
  const options = gateOptions.parse(given);
  const { base, approvedBy } = options;
  await carryOut(await submitGate({ ...(await submission(options)), base, approvedBy }), options);
}

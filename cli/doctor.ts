import { z } from "zod";
import { diagnose, type Diagnosis } from "@/server/platform/doctor";
import { print } from "./output";

const optionsSchema = z.object({ json: z.boolean().optional() });

function lines({ name, state, detail, remedy }: Diagnosis): string[] {
  const head = `${state.padEnd(9)}${name.padEnd(10)}`;
  return [`${head}${detail}`, ...(remedy ? [`${" ".repeat(head.length)}${remedy}`] : [])];
}

export async function doctorCommand(given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const diagnoses = await diagnose();
  print(options, diagnoses, () => diagnoses.flatMap(lines).join("\n"));
  if (diagnoses.some(({ state }) => state === "FAULT")) process.exitCode = 1;
}

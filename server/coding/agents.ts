import { join } from "node:path";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { MEGABYTE } from "@/server/platform/read-file";
import { readSettingsFile } from "@/server/platform/settings-file";
import { abridge } from "@/server/platform/words";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { BriefedCoder } from "./coder";
import type { Turn } from "./turn";

export const AGENT_SECONDS = 3600;

const agentSchema = z.preprocess(
  (given) => (typeof given === "string" ? { command: given } : given),
  z.strictObject({
    command: z.string().trim().min(1),
    timeout_s: z.number().positive().max(86_400).default(AGENT_SECONDS),
  }),
);
export type Agent = z.infer<typeof agentSchema>;

const serverConfigSchema = z.strictObject({ agents: z.record(z.string(), agentSchema).default({}) });

/** The operator's file. Nothing in the dashboard writes it, so a browser can never supply a command. */
export function serverConfigPath(): string {
  return join(homeFolder(), "config.json");
}

export async function namedAgents(): Promise<Map<string, Agent>> {
  const config = await readSettingsFile({ path: serverConfigPath(), maxBytes: MEGABYTE }, serverConfigSchema);
  return new Map(Object.entries(config?.agents ?? {}));
}

export async function namedAgent(name: string): Promise<Agent> {
  const agent = (await namedAgents()).get(name);
  if (!agent) throw new InputError(`There is no agent named "${name}" in ${serverConfigPath()}.`);
  return agent;
}

export async function agentFor(choice: Exclude<BriefedCoder, { kind: "core" }>): Promise<Agent> {
  return choice.kind === "agent" ? namedAgent(choice.name) : { command: choice.command, timeout_s: AGENT_SECONDS };
}

/** One turn of an external agent. Its standard output is its answer. */
export async function runAgent(copy: PrivateCopy, { command, timeout_s }: Agent, brief: string): Promise<Turn> {
  const { outcome, ending, stdout, output } = await copy.runAgent(command, `${brief}\n`, timeout_s);
  const said = { answer: stdout.trim(), output };
  if (outcome === "PASSED") return { ending: "ANSWERED", trouble: null, ...said };
  const lastWords = abridge(output.trim().split("\n").at(-1) ?? "", 300);
  return { ending: "FAILED", trouble: `the agent ${ending}${lastWords && ` (${lastWords})`}`, ...said };
}

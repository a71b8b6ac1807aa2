import { namedAgents, serverConfigPath } from "@/server/coding/agents";
import { InputError } from "@/server/platform/errors";
import { modelState, type ModelState } from "@/server/platform/model/settings";
import { sandboxState } from "@/server/platform/sandbox/state";

/** What this server can put to work on a run. It holds no key, and no agent's command. */
export interface Capabilities extends ModelState {
  sandbox: Awaited<ReturnType<typeof sandboxState>>;
  agents: { names: string[]; file: string; problem: string | null };
}

async function agentNames(): Promise<Omit<Capabilities["agents"], "file">> {
  try {
    return { names: [...(await namedAgents()).keys()], problem: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { names: [], problem: error.message };
  }
}

export async function capabilities(): Promise<Capabilities> {
  return {
    ...modelState(),
    sandbox: await sandboxState(),
    agents: { ...(await agentNames()), file: serverConfigPath() },
  };
}

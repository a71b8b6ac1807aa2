import { namedAgents, serverConfigPath } from "@/server/coding/agents";
import { caught, InputError } from "@/server/platform/errors";
import { modelState, type ModelState } from "@/server/platform/model/settings";
import { sandboxState } from "@/server/platform/sandbox/state";

/** What this server can put to work on a run. It holds no key, and no agent's command. */
export interface Capabilities extends ModelState {
  sandbox: Awaited<ReturnType<typeof sandboxState>>;
  agents: { names: string[]; file: string; problem: string | null };
}

export async function capabilities(): Promise<Capabilities> {
  const agents = await namedAgents()
    .then((all) => ({ names: [...all.keys()], problem: null }))
    .catch(caught(InputError, ({ message }) => ({ names: [], problem: message })));
  return { ...modelState(), sandbox: await sandboxState(), agents: { ...agents, file: serverConfigPath() } };
}

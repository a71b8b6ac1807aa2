import { agentFor, runAgent } from "@/server/coding/agents";
import type { BriefedCoder } from "@/server/coding/coder";
import { Host } from "@/server/coding/host";
import type { Turn } from "@/server/coding/turn";
import { InputError } from "@/server/platform/errors";
import { standardFilesOf } from "@/server/projects/config/governing-files";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Run } from "../stages/begin";
import type { Allowance } from "./allowance";

export interface Errand {
  pass: "AUTHOR" | "CHALLENGER";
  copy: PrivateCopy;
  provisions: readonly ProvisionRef[];
  brief: string;
}

/** Gives the built-in coder or an external agent one turn, within the allowance. Nothing carries over between turns. */
export async function takeTurn(run: Run, choice: BriefedCoder, allowance: Allowance, errand: Errand): Promise<Turn> {
  const { project, model } = run;
  const { pass, copy, provisions, brief } = errand;
  if (choice.kind !== "core") {
    const agent = await agentFor(choice);
    return runAgent(copy, { ...agent, timeout_s: Math.ceil(Math.min(agent.timeout_s, allowance.seconds)) }, brief);
  }
  if (!model) throw new InputError("The built-in coder needs a model.");
  const { runProposer } = await import("@/server/coding/proposer");
  const host = new Host({ copy, projectRoot: project.folder, standardFiles: standardFilesOf(project) });
  const { listener, ...context } = model(pass);
  const modelUsed: typeof listener.modelUsed = (usage) => {
    allowance.spend(usage);
    return listener.modelUsed(usage);
  };
  return runProposer(
    { ...context, listener: { ...listener, modelUsed } },
    { pass, host, provisions, brief, whySpent: (usage) => allowance.whySpent(usage) },
  );
}

import type { PassContext } from "@/server/platform/model/conversation";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { holdTurn, readNotes, ROUND_BUDGET, type Limits } from "./core";
import type { Host } from "./host";
import { codingTools } from "./tools/all";
import { bindTestsTool, counterexampleTool, notApplicableTool } from "./tools/proposing";
import type { Turn } from "./turn";

const ROUNDS_A_PROVISION = 12;
const CLOSING = "When you have finished, say briefly what you did.";

interface Task extends Pick<Limits, "whySpent"> {
  pass: "AUTHOR" | "CHALLENGER";
  host: Host;
  provisions: readonly ProvisionRef[];
  brief: string;
}

/** One turn of the built-in coder in a demonstration. The project's notes may tell of its tests, so the challenger lacks them. */
export async function runProposer(context: PassContext, task: Task): Promise<Turn> {
  const { pass, host, provisions, brief, whySpent } = task;
  const part =
    pass === "AUTHOR"
      ? {
          role: `You write and bind the tests that show a project to meet a standard. Run each test that you write. ${CLOSING}`,
          notes: await readNotes(host),
          tools: codingTools(host, { readOnly: false }, [
            bindTestsTool(host, provisions),
            notApplicableTool(host, provisions),
          ]),
        }
      : {
          role: `You find small edits that would make a project break a standard. Read its source with your tools. ${CLOSING}`,
          notes: "",
          tools: codingTools(host, { readOnly: true }, [counterexampleTool(host, provisions)]),
        };
  const rounds = Math.max(ROUND_BUDGET, ROUNDS_A_PROVISION * provisions.length);
  return holdTurn(context, { ...part, brief }, { rounds, whySpent });
}

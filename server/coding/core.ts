import { caught } from "@/server/platform/errors";
import { converse, type Conversation, type PassContext } from "@/server/platform/model/conversation";
import { REPLY_FAULTS, type ReplyFault, type Usage } from "@/server/platform/model/records";
import { Refusal, type Tool } from "@/server/platform/model/tool";
import { abridge } from "@/server/platform/words";
import type { Host } from "./host";
import { codingTools } from "./tools/all";
import type { Turn } from "./turn";

export const NOTES_FILE = "AGENTS.md";
const MAX_NOTES_CHARACTERS = 32_000;
export const ROUND_BUDGET = 60;
const EQUAL_REFUSALS = 5;
const EDITING_TOOLS = new Set(["patch", "write_file", "delete_file", "bind_tests", "add_counterexample"]);

const ROLES = {
  changing:
    "You change a project's source with your tools. Read a file before you edit it, and make the smallest change that " +
    "does the job. Leave existing tests and checks as they are, unless the objective is about them. " +
    "When you have finished, say briefly what you changed.",
  reading: "You answer a question about a project. Read it with your tools. You cannot change it.",
};

const CORRECTIONS: Record<ReplyFault, string> = {
  TEXT_CALL: "Nothing was run. Call the tool through the tool interface, or answer in plain words.",
  TRUNCATED: "Nothing in it was run. Take a smaller step.",
  EMPTY: "Call a tool, or answer.",
};

/** The project's own notes. They reach the coding core, and no other pass. */
export async function readNotes(host: Host): Promise<string> {
  const read = async (): Promise<string> => (await host.read(host.locate(NOTES_FILE))).toString().trim();
  return abridge(await read().catch(caught(Refusal, () => "")), MAX_NOTES_CHARACTERS);
}

export interface Limits {
  rounds: number;
  /** Asked before each round. A clause ends the turn. */
  whySpent?: (usage: Usage) => string | null;
}

async function loop(conversation: Conversation, { rounds, whySpent }: Limits): Promise<Turn> {
  const refusals = new Map<string, number>();
  const refused = (reason: string): void => void refusals.set(reason, (refusals.get(reason) ?? 0) + 1);
  for (let round = 0; round < rounds; round++) {
    const spent = whySpent?.(conversation.usage);
    if (spent) return { ending: "OUT_OF_ROUNDS", trouble: spent, answer: "" };
    const reply = await conversation.ask({ withTools: true });
    if (reply.kind === "ANSWER") return { ending: "ANSWERED", trouble: null, answer: reply.text };
    if (reply.kind === "UNUSABLE") {
      refused(`its reply ${REPLY_FAULTS[reply.fault]}`);
      conversation.say(`Your reply ${REPLY_FAULTS[reply.fault]}. ${CORRECTIONS[reply.fault]}`);
    }
    const uses = reply.kind === "CALLS" ? await conversation.answer(reply.calls) : [];
    if (uses.some(({ tool, outcome }) => outcome === "DONE" && EDITING_TOOLS.has(tool))) refusals.clear();
    // Once a reply: the model has not yet seen any refusal of the calls that it made together.
    const reasons = uses.flatMap(({ tool, outcome, effect }) => (outcome === "REFUSED" ? `${tool}: ${effect}` : []));
    for (const reason of new Set(reasons)) refused(reason.replace(/\.$/, ""));
    const [reason] = [...refusals].find(([, count]) => count >= EQUAL_REFUSALS) ?? [];
    if (reason)
      return { ending: "STALLED", trouble: `it stalled on ${EQUAL_REFUSALS} equal refusals (${reason})`, answer: "" };
  }
  return { ending: "OUT_OF_ROUNDS", trouble: `it used all of its ${rounds} rounds`, answer: "" };
}

export interface CoreTask {
  host: Host;
  brief: string;
  notes: string;
  readOnly: boolean;
}

/** One conversation, which is told its role, the notes and the brief, and nothing else. */
export function holdTurn(
  context: PassContext,
  { role, notes, brief, tools }: Pick<CoreTask, "notes" | "brief"> & { role: string; tools: Tool[] },
  limits: Limits,
): Promise<Turn> {
  const system = notes ? `${role}\n\nThe project's own notes (${NOTES_FILE}):\n${notes}` : role;
  return converse<Turn>(
    context,
    { system, tools },
    (conversation) => {
      conversation.say(brief);
      return loop(conversation, limits);
    },
    (trouble) => ({ ending: "FAILED", trouble, answer: "" }),
  );
}

/** One turn of the built-in coder. */
export function runCore(context: PassContext, { host, brief, notes, readOnly }: CoreTask): Promise<Turn> {
  const role = readOnly ? ROLES.reading : ROLES.changing;
  return holdTurn(context, { role, notes, brief, tools: codingTools(host, { readOnly }) }, { rounds: ROUND_BUDGET });
}

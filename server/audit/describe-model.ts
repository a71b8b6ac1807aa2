import { REPLY_FAULTS, type Pass } from "@/server/platform/model/records";
import { listSome, plural } from "@/server/platform/words";
import type { EventOf } from "./events";

const PASSES: Record<Pass, string> = {
  PREPASS: "The pre-pass",
  CODING: "The coder",
  REPAIR: "The repair",
  POSTCHECK: "The post-check",
  AUTHOR: "The author",
  CHALLENGER: "The challenger",
};

export function modelSentence({ model, consents }: EventOf<"model.chosen">): string {
  const given = consents.map(
    ({ standard, actor, at }) =>
      ` ${actor} consented on ${at.slice(0, 10)} to sending ${standard.id} ${standard.revision}.`,
  );
  return `The run uses the model ${model.name} at ${model.endpoint}.${given.join("")}`;
}

export function toolSentence({ pass, use: { tool, outcome, effect } }: EventOf<"tool.used">): string {
  return outcome === "REFUSED"
    ? `${PASSES[pass]} called ${tool}, and was refused: ${effect}`
    : `${PASSES[pass]} called ${tool}: ${effect}.`;
}

export function refusedReplySentence({ pass, fault }: EventOf<"reply.refused">): string {
  return `${PASSES[pass]} gave a reply that ${REPLY_FAULTS[fault]}. Nothing was run, and it is no answer.`;
}

export function usageSentence({ pass, usage }: EventOf<"model.used">): string {
  const { calls, retries, inputTokens, outputTokens, durationMs } = usage;
  const again = retries > 0 ? ` (${plural(retries, "retry", "retries")})` : "";
  const seconds = (durationMs / 1000).toFixed(1);
  return `${PASSES[pass]} took ${plural(calls, "request")}${again}, ${inputTokens} tokens in, ${outputTokens} out and ${seconds} s.`;
}

export function answerSentence({ answer }: EventOf<"prepass.answered">): string {
  const { outcome, citations, objections, failure } = answer;
  if (outcome === "NOT_COMPLETED") return `The model gave no answer: ${failure}.`;
  if (outcome === "WITHHELD")
    return `The model's answer is withheld: ${listSome(objections.map(({ reason }) => reason))}.`;
  if (citations.length === 0) return "The model answered, and cited no provision.";
  const labels = listSome(citations.map(({ provision }) => provision.label));
  return `The model cited ${labels}. That makes a provision possibly applicable, which is advice only.`;
}

export function turnSentence({ pass, turn }: EventOf<"turn.ended">): string {
  return turn.trouble ? `${PASSES[pass]} did not finish: ${turn.trouble}.` : `${PASSES[pass]} finished.`;
}

export function repairSentence({ repair }: EventOf<"repair.ordered">): string {
  const violated = listSome(repair.provisions.map(({ label }) => label));
  const cause =
    repair.cause === "VIOLATION" ? `the evidence contradicts ${violated}` : "the project's validation failed";
  return `The coder gets its one repair, because ${cause}.`;
}

export function postCheckSentence({ postCheck: { advice, failure, files } }: EventOf<"postcheck.finished">): string {
  if (failure) return `The post-check gave no advice: ${failure}.`;
  return `The post-check read ${listSome(files)}, and gave advice on ${plural(advice.length, "constraint")}. It decides nothing.`;
}

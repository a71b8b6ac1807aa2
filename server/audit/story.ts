import { VIEWS } from "@/server/coding/passes/advice";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { readOutline } from "./outline";
import { timelineOf, type Moment } from "./timeline";

export interface StoryLine extends Pick<Moment, "seq" | "phase" | "sentence"> {
  /** A model's word, which decides nothing. */
  advice: boolean;
}

/** An event that concerns many provisions is told as it bears on this one. */
function sentenceOn({ label, instanceId }: ProvisionRef, { event, sentence }: Moment): string {
  switch (event.kind) {
    case "prepass.finished":
      return `The pre-pass retrieved ${label}.`;
    case "packet.built": {
      const constraint = event.set.constraints.find((each) => each.instanceId === instanceId);
      return `${label} entered the set ${event.set.setId} as ${constraint?.id}.`;
    }
    case "postcheck.finished":
      return event.postCheck.advice
        .filter(({ provision }) => provision.instanceId === instanceId)
        .map(({ view, reason }) => `In the model's view, which decides nothing, ${label} ${VIEWS[view]}: ${reason}`)
        .join(" ");
    default:
      return sentence;
  }
}

/** The repair changes the source under every constraint, whichever one called for it. */
function tellsOfRepair({ event, phase }: Moment): boolean {
  if (event.kind === "repair.ordered") return true;
  return phase?.stage === "REPAIR" && (event.kind === "turn.ended" || event.kind === "source.fixed");
}

/** All that a run did about one provision, in order, up to the event `before`. */
export async function storyOf(runId: string, instanceId: string, before: number = Infinity): Promise<StoryLine[]> {
  let inSet = false;
  return timelineOf((await readOutline(runId)).entries).flatMap((moment): StoryLine[] => {
    const { seq, phase, topic, event } = moment;
    const provision = moment.provisions.find((each) => each.instanceId === instanceId);
    if (provision && event.kind === "packet.built") inSet = true;
    if (seq >= before || !(provision || (inSet && tellsOfRepair(moment)))) return [];
    const sentence = provision ? sentenceOn(provision, moment) : moment.sentence;
    return [{ seq, phase, sentence, advice: topic === "model" }];
  });
}

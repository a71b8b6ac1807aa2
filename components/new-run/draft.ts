import type { CoderChoice } from "@/server/coding/coder";
import type { RunDetail } from "@/server/runs/read-runs";

/** What the form starts with when an earlier run's request is edited. */
export interface Draft {
  runId: string;
  request: string;
  coder: CoderChoice;
  keptOut: boolean;
  /** The checkout holds that run's change. */
  applied: boolean;
}

/** A record to name in place of an ambiguous label. */
export interface Naming {
  label: string;
  instanceId: string;
}

function withNaming(request: string, { label, instanceId }: Naming): string {
  return request.includes(label) ? request.replace(label, () => instanceId) : `${request} (${instanceId})`;
}

export function draftOf({ id, order }: RunDetail, applied: boolean, naming?: Naming): Draft {
  const { request, coder, model } = order;
  return { runId: id, request: naming ? withNaming(request, naming) : request, coder, keptOut: !model, applied };
}

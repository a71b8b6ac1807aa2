import { uniqueBy } from "@/server/platform/collections";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { RunRecord } from "./run-record";

/** What answers a question about a standard: those that the model cited or, without its answer, those that were found. */
export function provisionsInAnswer({ prePass, modelAnswer, report }: RunRecord): Excerpt[] {
  const cited = report?.answer ? modelAnswer?.citations.map(({ provision }) => provision) : undefined;
  return uniqueBy(cited ?? prePass?.retrieved ?? [], ({ instanceId }) => instanceId);
}

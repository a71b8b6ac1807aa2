import { ulid } from "ulid";
import * as z from "zod/mini";
import { orElse } from "@/server/platform/errors";
import type { WorkPackage } from "./board";
import type { Transition } from "./log";

const namingSchema = z.object({
  kind: z.literal("annotation"),
  wp_id: z.string(),
  delta: z.object({ agent: z.string() }),
});

function namesAnAgent(line: string, wp: string): boolean {
  if (!line.includes('"agent"')) return false;
  return namingSchema.safeParse(orElse((): unknown => JSON.parse(line), null)).data?.wp_id === wp;
}

/**
 * Once an annotation names a package's agent, Spec Kitty believes that over every later claim, and lets no other agent
 * move it. So there a return to `planned` releases the package, and a hand-over names its holder again.
 */
export function claimAnnotations(
  log: string,
  { id, holder }: WorkPackage,
  { to_lane, actor, at }: Transition,
): object[] {
  const delta =
    to_lane === "planned" ? { release_runtime_claim: true } : to_lane === "for_review" && holder && { agent: holder };
  if (!delta || !log.split("\n").some((line) => namesAnAgent(line, id))) return [];
  return [{ event_id: ulid(), kind: "annotation", wp_id: id, actor, at, delta }];
}

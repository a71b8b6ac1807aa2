import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { primaryCheckout } from "@/server/boards/engine/checkout";
import { reviewOfRun } from "@/server/boards/reviews/list";
import { startReview } from "@/server/boards/reviews/start";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { projectAt } from "@/server/projects/projects";
import { exitCodeOf, resultOf } from "@/server/runs/result";
import { runToEnd } from "@/server/runs/run-to-end";
import { print } from "./output";
import { stopOnSignal } from "./signals";

const optionsSchema = z.object({ json: z.boolean().optional(), repo: z.string(), mission: z.string() });

const EFFECTS = { APPROVED: "is approved.", RETURNED: "is back in planned.", NONE: "stays in its lane." };

export async function reviewCommand(wp: string | undefined, given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const submission = {
    project: await projectAt(primaryCheckout(options.repo).root),
    actor: localActor(),
    owner: THIS_PROCESS,
  };
  const id = await startReview({ ...submission, slug: options.mission, wp: wp ?? null });
  const result = resultOf(await runToEnd(id, stopOnSignal("CANCELLED")));
  const review = await reviewOfRun(id);
  const [effect, note] = [review?.effect ?? "NONE", review?.note ?? null];
  const code = exitCodeOf(result);
  // A compliant verdict that could not be carried to the board has approved nothing.
  const lost = wp !== undefined && effect === "NONE" && code !== 3;
  process.exitCode = lost && code === 0 ? 3 : code;
  const ending = wp === undefined ? [] : [`${wp.toUpperCase()} ${EFFECTS[effect]}${lost ? ` ${note}` : ""}`];
  print(options, { ...result, effect, note }, () => [result.report, ...ending].join("\n\n"));
}

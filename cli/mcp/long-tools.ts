import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { addTool, type Call, type Definition } from "./tool";

/** Most clients give up on a call after 60 s without news. */
const PATIENCE_SECONDS = 45;
const PROGRESS_MS = 1000;
const MOST_UNDER_WAY = 4;
const MOST_KEPT = 50;

const waitSeconds = z
  .number()
  .min(0)
  .max(3600)
  .optional()
  .describe("How long to wait before answering with an id for get_result");

/** What a long tool's work is given. */
export interface Work {
  /** Aborts with a `StopCause`. */
  signal: AbortSignal;
  /** What it is doing now. */
  step: string;
  /** Set once it has become a run. */
  runId?: string;
}

interface Task {
  id: string;
  /** Equal for the same call on the same checkout. */
  key: string;
  work: Work;
  stop: AbortController;
  result: Promise<unknown>;
  /** Never rejects. */
  ended: Promise<unknown>;
  state: "RUNNING" | "ENDED" | "DELIVERED";
}

/** Tools whose work can outlast the call that began it. */
export class LongTools {
  private tasks: Task[] = [];
  /** Set once the client has timed out, which shows that progress does not reset its timer. */
  private limitSeconds: number | undefined;

  constructor(
    private readonly server: McpServer,
    private readonly closing: AbortSignal,
    private readonly fingerprint: () => Promise<string>,
  ) {
    const description = "Go on waiting for a call that answered RUNNING or timed out, or cancel it.";
    const schema = z.strictObject({
      id: z.string().optional().describe("The call's id or its run's. By default, the last call"),
      cancel: z.boolean().optional(),
      wait_seconds: waitSeconds,
    });
    addTool(server, { name: "get_result", description, schema, readOnly: true }, async (input, call) => {
      const task = this.tasks.findLast(({ id, work }) => [undefined, id, work.runId].includes(input.id));
      if (!task) throw new InputError("This server has no such call. Make the call again.", "NOT_FOUND");
      if (input.cancel) task.stop.abort("CANCELLED");
      return this.await(task, call, input.wait_seconds);
    });
  }

  add<S extends z.ZodObject>(
    definition: Omit<Definition<S>, "readOnly">,
    carryOut: (input: z.output<S>, work: Work) => Promise<unknown>,
  ): void {
    const schema = definition.schema.extend({ wait_seconds: waitSeconds });
    addTool(this.server, { ...definition, schema, readOnly: false }, async ({ wait_seconds, ...input }, call) => {
      const key = digestOf([definition.name, input, await this.fingerprint()]);
      // A client that has timed out is likely to ask the same again.
      const same = this.tasks.find(
        (each) => each.key === key && each.state !== "DELIVERED" && !each.work.signal.aborted,
      );
      const task = same ?? this.begin(key, (work) => carryOut(input as z.output<S>, work));
      return this.await(task, call, waitSeconds.parse(wait_seconds));
    });
  }

  private begin(key: string, carryOut: (work: Work) => Promise<unknown>): Task {
    const running = this.tasks.filter(({ state }) => state === "RUNNING").map(({ id }) => id);
    if (running.length >= MOST_UNDER_WAY)
      throw new InputError(`Wait for one of ${running.join(", ")} with get_result, or cancel it.`, "CONFLICT");
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.closing]);
    const [id, work] = [randomBytes(4).toString("hex"), { signal, step: "Starting" }];
    const result = carryOut(work).catch((error: unknown) => {
      throw signal.aborted ? new InputError("It was cancelled.") : error;
    });
    const end = (): void => void (task.state = "ENDED");
    const task: Task = { id, key, work, stop, result, ended: result.then(end, end), state: "RUNNING" };
    this.tasks = [
      ...this.tasks.filter(({ state }, at) => state === "RUNNING" || at > this.tasks.length - MOST_KEPT),
      task,
    ];
    return task;
  }

  private async await(task: Task, { signal, tell }: Call, given?: number): Promise<unknown> {
    const [began, seconds] = [performance.now(), given ?? this.limitSeconds ?? (tell ? Infinity : PATIENCE_SECONDS)];
    const waited = (): number => (performance.now() - began) / 1000;
    for (let ticks = 1; task.state === "RUNNING" && !signal.aborted && waited() < seconds; ticks++) {
      await tell?.(ticks, task.work.step);
      await Promise.race([task.ended, delay(PROGRESS_MS, null, { signal, ref: false }).catch(() => null)]);
    }
    if (signal.aborted) {
      if (/time/i.test(String(signal.reason))) this.limitSeconds = Math.min(PATIENCE_SECONDS, 0.75 * waited());
      else task.stop.abort("CANCELLED");
    }
    const { runId, step } = task.work;
    if (task.state === "RUNNING" || signal.aborted)
      return { state: "RUNNING", id: task.id, runId, step, next: "Call get_result with this id." };
    task.state = "DELIVERED";
    return task.result;
  }
}

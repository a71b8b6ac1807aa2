import { z } from "zod";
import { caught, InputError } from "@/server/platform/errors";
import { defineTool, Refusal, type Tool } from "@/server/platform/model/tool";
import { abridge, listSome } from "@/server/platform/words";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Host } from "../host";

const DEFAULT_SECONDS = 180;
const MAX_SECONDS = 600;

/** A command may pass through a state that has no fingerprint. Only the final one must have. */
function snapshot(copy: PrivateCopy): Promise<string | null> {
  return copy.fingerprint().catch(caught(InputError, () => null));
}

async function changesBetween({ store }: PrivateCopy, before: string | null, after: string | null): Promise<string> {
  if (!before || !after) return "what it changed cannot be told";
  const paths = before === after ? [] : (await store.changes(before, after)).map(({ path }) => path);
  return paths.length > 0 ? `it changed ${listSome(paths, 10)}` : "it changed no source";
}

export function terminalTool({ copy }: Host): Tool {
  const schema = z.object({
    command: z.string().min(1).max(100_000),
    timeout_s: z.coerce
      .number()
      .positive()
      .optional()
      .describe(`${DEFAULT_SECONDS} by default, ${MAX_SECONDS} at most`),
  });
  const description = "Run a bash command in the project's root.";
  return defineTool({ name: "terminal", description, schema }, async ({ command, timeout_s = DEFAULT_SECONDS }) => {
    if (command.includes("\0")) throw new Refusal("A command cannot hold a NUL.");
    const before = await snapshot(copy);
    const { outcome, ending, output } = await copy.run(command, Math.min(timeout_s, MAX_SECONDS));
    const changed = await changesBetween(copy, before, await snapshot(copy));
    return {
      outcome: outcome === "PASSED" ? "DONE" : "FAILED",
      effect: `\`${abridge(command, 200)}\` ${ending}; ${changed}`,
      output: `${output}\n[The command ${ending}.]`.trimStart(),
    };
  });
}

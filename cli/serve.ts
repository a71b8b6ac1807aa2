import { z } from "zod";
import { serve } from "@/server/api/http/serve";
import { homeFolder } from "@/server/platform/folders";
import { inform, print } from "./output";
import { stopOnSignal } from "./signals";

const optionsSchema = z.object({
  json: z.boolean().optional(),
  host: z.string(),
  port: z.number(),
  worker: z.boolean(),
  dev: z.boolean().default(false),
});

export async function serveCommand(given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const onReady = (url: string): void =>
    print(
      options,
      { url, home: homeFolder() },
      () => `Onus is at ${url}\nIts data is in ${homeFolder()}. Press Ctrl-C to stop.`,
    );
  await serve({ ...options, stop: stopOnSignal("INTERRUPTED"), onReady, onWarning: inform });
  // Next.js keeps handles open.
  process.exit(0);
}

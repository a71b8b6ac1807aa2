import { initTRPC, TRPCError } from "@trpc/server";
import { z } from "zod";
import { InputError } from "@/server/base/errors";

export interface Context {
  /** Who the events of this call will name. */
  actor: string;
}

const t = initTRPC.context<Context>().create({
  isDev: false,
  errorFormatter({ shape, error }) {
    if (error.cause instanceof z.ZodError) {
      const problems = error.cause.issues.map(
        ({ path, message }) => `${String(path.at(-1) ?? "The input")} ${message}`,
      );
      return { ...shape, message: `${problems.join("; ")}.` };
    }
    if (error.code !== "INTERNAL_SERVER_ERROR") return shape;
    console.error(error.cause ?? error);
    return { ...shape, message: "Onus met an internal error. The server's log has the details." };
  },
});

export const router = t.router;

export const procedure = t.procedure.use(async ({ next }) => {
  const result = await next();
  const cause = result.ok ? undefined : result.error.cause;
  if (cause instanceof InputError) throw new TRPCError({ code: cause.code, message: cause.message });
  return result;
});

export const byId = z.object({ id: z.string() });

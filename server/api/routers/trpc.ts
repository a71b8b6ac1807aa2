import { initTRPC, TRPCError } from "@trpc/server";
import { z } from "zod";
import { withRole, type Caller } from "@/server/accounts/caller";
import { whileEntitled } from "@/server/accounts/while-entitled";
import { InputError } from "@/server/platform/errors";
import type { Role } from "@/server/platform/roles";

/** Empty for somebody who has not signed in. */
export type Context = Partial<Caller>;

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

const answersBadInput = t.middleware(async ({ next }) => {
  const result = await next();
  if (!result.ok && result.error.cause instanceof InputError) throw asAnswer(result.error.cause);
  return result;
});

function asAnswer(error: unknown): unknown {
  return error instanceof InputError ? new TRPCError({ code: error.code, message: error.message }) : error;
}

async function* guardedStream(...given: Parameters<typeof whileEntitled>): AsyncGenerator {
  try {
    yield* whileEntitled(...given);
  } catch (error) {
    throw asAnswer(error);
  }
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- tRPC's builder type is inferred.
function procedureFor(needed: Role) {
  return t.procedure.use(answersBadInput).use(async ({ ctx, type, next }) => {
    const caller = withRole(ctx, needed);
    const result = await next({ ctx: caller });
    if (type !== "subscription" || !result.ok || !caller.credential) return result;
    return { ...result, data: guardedStream(result.data as AsyncIterable<unknown>, caller.credential, needed) };
  });
}

// Every procedure starts from one of these three. The role is checked before the input is read.

/** Reads. */
export const viewerProcedure = procedureFor("viewer");
/** Puts the server to work, under rules that an admin has set. */
export const operatorProcedure = procedureFor("operator");
/** Decides what the server runs, what counts as evidence, what may leave the machine, or who may sign in. */
export const adminProcedure = procedureFor("admin");

/** An agent runs outside the sandbox and does what the request tells it, so to start one is to choose commands. */
export function assertMayUse({ kind }: { kind: string }, { role }: Caller): void {
  if (kind === "agent" && role !== "admin")
    throw new InputError("An agent runs outside the sandbox, so only an admin may start one.", "FORBIDDEN");
}

export const byId = z.object({ id: z.string() });
export const inProject = z.object({ projectId: z.string() });
export const inMission = inProject.extend({ slug: z.string() });

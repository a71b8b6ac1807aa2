import { z } from "zod";
import { reasonSchema } from "@/server/standards/corrections/correction";
import { acceptLowerCase, takeBack } from "@/server/standards/corrections/store/in-bulk";
import { undoBatch } from "@/server/standards/corrections/store/make";
import { standardRefSchema } from "@/server/standards/provision-ref";
import { adminProcedure, router } from "./trpc";

const withReason = z.object({ standard: standardRefSchema, reason: reasonSchema });

/** Each makes or undoes many corrections, all or none. */
export const correctionsRouter = router({
  takeBack: adminProcedure
    .input(withReason.extend({ provisions: z.array(z.string()).min(1) }))
    .mutation(({ input, ctx }) => takeBack(input.standard, input, ctx.actor)),
  acceptLowerCase: adminProcedure
    .input(withReason)
    .mutation(({ input, ctx }) => acceptLowerCase(input.standard, input.reason, ctx.actor)),
  undoBatch: adminProcedure
    .input(z.object({ standard: standardRefSchema, batch: z.string() }))
    .mutation(({ input, ctx }) => undoBatch(input.standard, input.batch, ctx.actor)),
});

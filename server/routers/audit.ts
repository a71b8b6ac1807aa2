import { z } from "zod";
import { TOPICS } from "@/server/audit/describe";
import { queryTrail } from "@/server/audit/query-trail";
import { procedure, router } from "./trpc";

export const auditRouter = router({
  trail: procedure
    .input(
      z.object({
        runId: z.string().optional(),
        topic: z.enum(TOPICS).optional(),
        provision: z.string().optional(),
        search: z.string().max(500, "is too long").optional(),
        cursor: z.int().nullish(),
        limit: z.int().min(1).max(500).default(100),
      }),
    )
    .query(({ input }) => queryTrail(input)),
});

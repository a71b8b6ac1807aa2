import { listStandards } from "@/server/catalog/standards";
import { procedure, router } from "./trpc";

export const standardsRouter = router({
  list: procedure.query(() => listStandards()),
});

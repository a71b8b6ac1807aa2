import { FORMATS } from "@/server/reports/format-table";
import { procedure, router } from "./trpc";

export const reportsRouter = router({
  formats: procedure.query(() =>
    Object.entries(FORMATS).map(([format, { title, purpose }]) => ({ format, title, purpose })),
  ),
});

import { FORMATS } from "@/server/audit/reports/format-table";
import { router, viewerProcedure } from "./trpc";

export const reportsRouter = router({
  formats: viewerProcedure.query(() =>
    Object.entries(FORMATS).map(([format, { title, purpose }]) => ({ format, title, purpose })),
  ),
});

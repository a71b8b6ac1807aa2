import { z } from "zod";

/** The commit that a job is carried out on, where its project is a git URL. */
export const sourceSchema = z.object({ url: z.string(), commit: z.string().regex(/^[0-9a-f]+$/) });
export type Source = z.infer<typeof sourceSchema>;

import { z } from "zod";

/** The checkout as it was when an agent began to edit it: a commit, and the stored patch that lay on top. */
export const startSchema = z.object({ commit: z.string(), digest: z.string() });
export type Start = z.infer<typeof startSchema>;

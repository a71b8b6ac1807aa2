import { z } from "zod";

export const licenceSchema = z.enum(["LICENSED", "PUBLIC"]);
export type Licence = z.infer<typeof licenceSchema>;

export const consentSchema = z.object({ endpoint: z.string(), actor: z.string(), at: z.string() });
export type Consent = z.infer<typeof consentSchema>;

import { z } from "zod";

/** A cookie, so that the server paints the first frame in the chosen theme. */
export const THEME_COOKIE = "onus-theme";

export const themeSchema = z.enum(["system", "light", "dark"]).catch("system");
export type Theme = z.infer<typeof themeSchema>;

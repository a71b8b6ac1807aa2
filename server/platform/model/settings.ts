import { z } from "zod";
import { InputError } from "../errors";
import { isLoopback } from "../hosts";
import { providerSchema, type ModelIdentity } from "./records";

const ANTHROPIC_URL = "https://api.anthropic.com/v1";

const environmentSchema = z.object({
  ONUS_MODEL: z.string(),
  ONUS_MODEL_PROVIDER: z.string().toLowerCase().pipe(providerSchema).default("openai-compatible"),
  ONUS_MODEL_URL: z.url({ protocol: /^https?$/ }).optional(),
  ONUS_MODEL_KEY: z
    .string()
    .regex(/^[!-~]+$/)
    .optional(),
  ONUS_MODEL_TIMEOUT: z.coerce.number().positive().max(3600).default(300),
  ONUS_MODEL_MAX_TOKENS: z.coerce.number().int().positive().optional(),
});

/** No message repeats a value, since it could be a key in the wrong variable. */
const EXPECTED: Record<keyof z.infer<typeof environmentSchema>, string> = {
  ONUS_MODEL: "the name of a model",
  ONUS_MODEL_PROVIDER: '"openai-compatible" or "anthropic"',
  ONUS_MODEL_URL: "an address such as http://127.0.0.1:8080/v1",
  ONUS_MODEL_KEY: "one word of plain characters",
  ONUS_MODEL_TIMEOUT: "a number of seconds, up to 3600",
  ONUS_MODEL_MAX_TOKENS: "a whole number",
};

export interface ModelSettings {
  /** All of it that may be shown or stored. */
  identity: ModelIdentity;
  baseUrl: string;
  query: Record<string, string>;
  key: string | undefined;
  timeoutSeconds: number;
  maxTokens: number | undefined;
}

/** People paste a server's bare address, or the whole route from its documentation. */
function basePath({ pathname }: URL): string {
  const path = pathname.replace(/\/+$/, "");
  return path === "" ? "/v1" : path.replace(/\/(chat\/completions|messages)$/, "");
}

/** Null when no model is configured. */
export function modelSettings(): ModelSettings | null {
  const given = Object.fromEntries(Object.keys(EXPECTED).map((name) => [name, process.env[name]?.trim() || undefined]));
  if (!given.ONUS_MODEL) return null;
  const parsed = environmentSchema.safeParse(given);
  if (!parsed.success) {
    const wrong = Object.entries(EXPECTED).filter(([name]) => parsed.error.issues.some(({ path }) => path[0] === name));
    throw new InputError(wrong.map(([name, expected]) => `${name} must be ${expected}.`).join(" "));
  }
  const env = parsed.data;
  const provider = env.ONUS_MODEL_PROVIDER;
  const address = env.ONUS_MODEL_URL ?? (provider === "anthropic" ? ANTHROPIC_URL : null);
  if (!address) throw new InputError(`ONUS_MODEL is set, so ONUS_MODEL_URL must be ${EXPECTED.ONUS_MODEL_URL}.`);
  const url = new URL(address);
  if (url.username || url.password)
    throw new InputError("ONUS_MODEL_URL must hold no name or password. Put the key in ONUS_MODEL_KEY.");
  return {
    identity: { provider, name: env.ONUS_MODEL, endpoint: url.origin, local: isLoopback(url.hostname) },
    baseUrl: url.origin + basePath(url),
    query: Object.fromEntries(url.searchParams),
    key: env.ONUS_MODEL_KEY,
    timeoutSeconds: env.ONUS_MODEL_TIMEOUT,
    maxTokens: env.ONUS_MODEL_MAX_TOKENS,
  };
}

export function requiredModelSettings(): ModelSettings {
  const settings = modelSettings();
  if (!settings) throw new InputError("No model is configured. Set ONUS_MODEL and ONUS_MODEL_URL.");
  return settings;
}

export interface ModelState {
  model: ModelIdentity | null;
  hasKey: boolean;
  /** Why the settings cannot be used. */
  problem: string | null;
}

/** The settings as a browser may see them. */
export function modelState(): ModelState {
  try {
    const settings = modelSettings();
    return { model: settings?.identity ?? null, hasKey: Boolean(settings?.key), problem: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { model: null, hasKey: false, problem: error.message };
  }
}

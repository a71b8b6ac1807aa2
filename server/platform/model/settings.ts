import { z } from "zod";
import { InputError } from "../errors";
import { isLoopback } from "../hosts";
import { providerSchema, type ModelIdentity, type Provider } from "./records";
import { SERVICES } from "./services";

const RETRIES = 3;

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
  ONUS_MODEL_PROVIDER: `one of ${providerSchema.options.join(", ")}`,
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
  retries: number;
  maxTokens: number | undefined;
  /** Many OpenAI-compatible servers know only the first, and OpenAI's reasoning models take only the second. */
  limitField: "max_tokens" | "max_completion_tokens";
}

/** A maker's own endpoint gets its own client, though it may be OpenAI-compatible too. */
function providerAt({ hostname }: URL): Provider {
  // OpenAI's regional endpoints lie below its main one.
  const serves = (url: string | undefined): boolean => !!url && `.${hostname}`.endsWith(`.${new URL(url).hostname}`);
  return providerSchema.options.find((each) => serves(SERVICES[each].url)) ?? "openai-compatible";
}

/** People paste a server's bare address, or the whole route from its documentation. */
function basePath({ pathname }: URL, provider: Provider): string {
  const path = pathname.replace(/\/+$/, "");
  if (path === "") return URL.parse(SERVICES[provider].url ?? "")?.pathname ?? "/v1";
  const base = path.replace(/\/(chat\/completions|messages|responses)$/, "");
  // Gemini's own routes lie beside its OpenAI-compatible ones.
  return provider === "google" ? base.replace(/\/(openai(\/v1)?|models\/[^/]*)$/, "") : base;
}

/** Anthropic's protocol needs a limit, and Claude's thinking counts towards it. Others refuse one beyond their context. */
function defaultMaxTokens(provider: Provider, name: string): number | undefined {
  if (provider !== "anthropic") return undefined;
  return /claude/i.test(name) ? 16_384 : 8192;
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
  const address = env.ONUS_MODEL_URL ?? SERVICES[env.ONUS_MODEL_PROVIDER].url;
  if (!address) throw new InputError(`ONUS_MODEL is set, so ONUS_MODEL_URL must be ${EXPECTED.ONUS_MODEL_URL}.`);
  const url = new URL(address);
  if (url.username || url.password)
    throw new InputError("ONUS_MODEL_URL must hold no name or password. Put the key in ONUS_MODEL_KEY.");
  const provider = env.ONUS_MODEL_PROVIDER === "openai-compatible" ? providerAt(url) : env.ONUS_MODEL_PROVIDER;
  return {
    identity: { provider, name: env.ONUS_MODEL, endpoint: url.origin, local: isLoopback(url.hostname) },
    baseUrl: url.origin + basePath(url, provider),
    query: Object.fromEntries(url.searchParams),
    key: env.ONUS_MODEL_KEY,
    timeoutSeconds: env.ONUS_MODEL_TIMEOUT,
    retries: RETRIES,
    maxTokens: env.ONUS_MODEL_MAX_TOKENS ?? defaultMaxTokens(provider, env.ONUS_MODEL),
    limitField: "max_tokens",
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

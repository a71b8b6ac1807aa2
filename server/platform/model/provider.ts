import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import { Agent } from "undici";
import { MEGABYTE } from "../read-file";
import type { ModelSettings } from "./settings";

/** Node gives up on a silent server after five minutes, which a model on a CPU can need. Onus has its own limit. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 16 * MEGABYTE });

/** A redirect is not followed: it could take the text to a host that has no consent. */
const send: typeof fetch = (address, init) =>
  fetch(address, { ...init, redirect: "manual", dispatcher } as RequestInit);

export function languageModel({ identity, baseUrl, query, key }: ModelSettings): LanguageModel {
  const common = { baseURL: baseUrl, fetch: send };
  // An empty key keeps the SDK from looking for one in the environment.
  if (identity.provider === "anthropic") return createAnthropic({ ...common, apiKey: key ?? "" })(identity.name);
  return createOpenAICompatible({ ...common, name: "onus", apiKey: key, queryParams: query })(identity.name);
}

import { defaultSettingsMiddleware, wrapLanguageModel, type LanguageModel } from "ai";
import { send } from "../http";
import { MEGABYTE } from "../read-file";
import type { Provider } from "./records";
import type { ModelSettings } from "./settings";

const MAX_REPLY_BYTES = 16 * MEGABYTE;

interface Access {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}
type Client = (access: Access, settings: ModelSettings) => Promise<LanguageModel>;

/** Each is loaded when it is first used. */
const CLIENTS: Record<Provider, Client> = {
  async "openai-compatible"(access, { identity, limitField }) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({
      ...access,
      // The SDK files a thought signature under this name, and sends back only what is under "google".
      name: "google",
      transformRequestBody: ({ max_tokens, ...body }) => ({ ...body, [limitField]: max_tokens as unknown }),
    })(identity.name);
  },
  async openai(access, { identity }) {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return wrapLanguageModel({
      // From GPT-5.5, Chat Completions refuses tools to a model that reasons.
      model: createOpenAI(access).responses(identity.name),
      // OpenAI keeps every request unless it is told not to.
      middleware: defaultSettingsMiddleware({ settings: { providerOptions: { openai: { store: false } } } }),
    });
  },
  anthropic: async (access, { identity }) => (await import("@ai-sdk/anthropic")).createAnthropic(access)(identity.name),
  google: async (access, { identity }) =>
    (await import("@ai-sdk/google")).createGoogleGenerativeAI(access)(identity.name),
  groq: async (access, { identity }) => (await import("@ai-sdk/groq")).createGroq(access)(identity.name),
  cerebras: async (access, { identity }) => (await import("@ai-sdk/cerebras")).createCerebras(access)(identity.name),
};

export function languageModel(settings: ModelSettings): Promise<LanguageModel> {
  const post: typeof fetch = (address, init) => {
    const url = new URL(address instanceof Request ? address.url : address);
    for (const [name, value] of Object.entries(settings.query)) url.searchParams.set(name, value);
    // A redirect is not followed: it could take the text to a host that has no consent.
    return send(url, { ...init, redirect: "manual" }, MAX_REPLY_BYTES);
  };
  // An empty key keeps the SDK from looking for one in the environment.
  const access = { baseURL: settings.baseUrl, apiKey: settings.key ?? "", fetch: post };
  return CLIENTS[settings.identity.provider](access, settings);
}

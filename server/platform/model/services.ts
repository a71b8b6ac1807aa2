import type { Provider } from "./records";

interface Service {
  title: string;
  /** Where its maker serves it. */
  url?: string;
}

export const SERVICES: Record<Provider, Service> = {
  "openai-compatible": { title: "OpenAI-compatible" },
  anthropic: { title: "Anthropic", url: "https://api.anthropic.com/v1" },
  openai: { title: "OpenAI", url: "https://api.openai.com/v1" },
  google: { title: "Google Gemini", url: "https://generativelanguage.googleapis.com/v1beta" },
  groq: { title: "Groq", url: "https://api.groq.com/openai/v1" },
  cerebras: { title: "Cerebras", url: "https://api.cerebras.ai/v1" },
};

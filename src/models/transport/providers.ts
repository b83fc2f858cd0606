import type { LanguageModel } from "ai";

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
}

/** Provider packages load on first use, so a Court with no model never pays for them. */
export type Connect = (endpoint: Endpoint & { fetch: typeof fetch }, modelId: string) => Promise<LanguageModel>;

export interface Provider {
  keyVariables: [string, ...string[]];
  urlVariable: string;
  url: string;
  connect: Connect;
  /** It caches a prompt only up to where the request marks it. */
  marksCache?: boolean;
}

export const PROVIDERS: ReadonlyMap<string, Provider> = new Map<string, Provider>([
  [
    "anthropic",
    {
      keyVariables: ["ANTHROPIC_API_KEY"],
      urlVariable: "ANTHROPIC_BASE_URL",
      url: "https://api.anthropic.com/v1",
      connect: async (endpoint, id) => (await import("@ai-sdk/anthropic")).createAnthropic(endpoint)(id),
      marksCache: true,
    },
  ],
  [
    "openai",
    {
      keyVariables: ["OPENAI_API_KEY"],
      urlVariable: "OPENAI_BASE_URL",
      url: "https://api.openai.com/v1",
      connect: async (endpoint, id) => (await import("@ai-sdk/openai")).createOpenAI(endpoint).chat(id),
    },
  ],
  [
    "google",
    {
      keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
      urlVariable: "GOOGLE_GEMINI_BASE_URL",
      url: "https://generativelanguage.googleapis.com/v1beta",
      connect: async (endpoint, id) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(endpoint)(id),
    },
  ],
]);

export const connectCompatible: Connect = async (endpoint, id) =>
  (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({ name: "compatible", ...endpoint })(id);

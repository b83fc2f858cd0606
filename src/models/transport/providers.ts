import type { streamText, wrapLanguageModel } from "ai";
import type { ServerLimits } from "./server-limits.ts";

type LanguageModel = Parameters<typeof wrapLanguageModel>[0]["model"];

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
  headers: Record<string, string>;
}

/** Provider packages load on first use, so a Court with no model never pays for them. */
export type Connect = (endpoint: Endpoint & { fetch: typeof fetch }, modelId: string) => Promise<LanguageModel>;

export interface Provider {
  keyVariables: [string, ...string[]];
  urlVariable: string;
  url: string;
  /** The provider's own clients add the API's path to any base URL, and not only to a bare host. */
  alwaysAddsPath?: boolean;
  /** Headers that it takes, each with the variable that holds it. */
  headerVariables?: Record<string, string>;
  connect: Connect;
  /** For a model that its server refuses on Chat Completions. */
  connectResponses?: Connect;
  /** It caches a prompt only up to where the request marks it. */
  marksCache?: boolean;
}

// With no key the library would send OPENAI_API_KEY, which is not this server's.
const connectResponses: Connect = async ({ apiKey = "none", ...endpoint }, id) =>
  (await import("@ai-sdk/openai")).createOpenAI({ apiKey, ...endpoint }).responses(id);

export const PROVIDERS: ReadonlyMap<string, Provider> = new Map<string, Provider>([
  [
    "anthropic",
    {
      keyVariables: ["ANTHROPIC_API_KEY"],
      urlVariable: "ANTHROPIC_BASE_URL",
      url: "https://api.anthropic.com/v1",
      alwaysAddsPath: true,
      headerVariables: { "anthropic-workspace-id": "ANTHROPIC_WORKSPACE_ID" },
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
      connectResponses,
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

/** For the server at COURT_MODEL_URL. */
export const COMPATIBLE: Pick<Provider, "connect" | "connectResponses"> = {
  connect: async (endpoint, id) =>
    (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
      name: "compatible",
      includeUsage: true,
      ...endpoint,
    })(id),
  connectResponses,
};

/** Each provider's library reads only its own entry. */
export function providerOptions({
  effort,
  responsesApi,
}: ServerLimits): Parameters<typeof streamText>[0]["providerOptions"] {
  return {
    anthropic: { effort },
    // The Responses API keeps what it is sent, unless it is told not to.
    openai: { reasoningEffort: effort, store: responsesApi ? false : undefined },
    google: { thinkingConfig: effort && { thinkingLevel: effort } },
    compatible: { reasoningEffort: effort },
  };
}

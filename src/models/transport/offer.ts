import { z } from "zod";
import type { ModelFailure } from "../../debate/events.ts";
import { EFFORTS, type Effort, type Env, type Program, type ProgramInput } from "../programs/program.ts";
import { locate, PROGRAMS, programNamed } from "../programs/table.ts";
import { adviceFor } from "./advice.ts";
import { COMPATIBLE, type Endpoint, PROVIDERS, type Provider } from "./providers.ts";
import type { ServerLimits } from "./server-limits.ts";

/** The models that the operator offers. A repo picks among them, and never names an endpoint or a key. */
export interface ModelOffer {
  /** The first is the default. */
  models: [string, ...string[]];
  /** An OpenAI-compatible server, which then serves every model but the coding agents. */
  url?: string;
  key?: string;
  /** For the same provider as `key`, by their names in lower case. */
  headers?: Record<string, string>;
  effort?: Effort;
  /** Holds the providers' own key and base-URL variables, and those of the coding agents. */
  env: Env;
  timeoutMs?: number;
  contextTokens?: number;
  maxOutputTokens?: number;
  /** What has worked so far, by model. */
  limits: Map<string, ServerLimits>;
}

export interface ServerRoute extends Endpoint, Pick<Provider, "connect" | "connectResponses" | "marksCache"> {
  modelId: string;
}

export interface ProgramRoute extends Omit<ProgramInput, "systemFile"> {
  program: Program;
  path: string;
}

/** What stands in a model's way. Neither field repeats a variable's value, which may be a misplaced key. */
export interface Fault {
  failure: ModelFailure;
  /** One line, for whoever runs Court. */
  fix: string;
}

const URL_FIX = "must be an http(s) address with no password in it, such as http://localhost:11434/v1";
const MODEL_FIX = `must be provider/model, or a comma list of them, with a provider among ${[...PROVIDERS.keys()].join(", ")}, or a coding agent among ${[...PROGRAMS.keys()].join(", ")}; for any other server set COURT_MODEL_URL too`;

const Address = z
  .url({ protocol: /^https?$/, error: URL_FIX, abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, URL_FIX);

const ModelName = z.string().regex(/^\S{1,200}$/, "must be a model's name, or a comma list of names without spaces");

const HEADER = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([\t -~]+)$/;

const Headers = z
  .string()
  .transform((text) =>
    text
      .split(/[\r\n]/)
      .map((line) => line.trim())
      .filter(Boolean),
  )
  .pipe(z.array(z.string().regex(HEADER, "must be one header a line, in ASCII, such as X-Team: payments")))
  .transform((lines) => lines.map((line) => HEADER.exec(line) ?? []))
  .transform((found) => Object.fromEntries(found.map(([, name = "", value = ""]) => [name.toLowerCase(), value])));

const Variables = z.object({
  COURT_MODEL: z
    .string()
    .transform((list) => [...new Set(list.split(",").map((name) => name.trim()))])
    .pipe(z.tuple([ModelName], ModelName)),
  COURT_MODEL_URL: Address.optional(),
  COURT_MODEL_KEY: z.string().optional(),
  COURT_MODEL_HEADERS: Headers.optional(),
  COURT_MODEL_EFFORT: z.string().toLowerCase().pipe(z.enum(EFFORTS, "must be low, medium or high")).optional(),
  COURT_MODEL_TIMEOUT_SEC: z.coerce.number("must be a number of seconds above 0, such as 600").positive().optional(),
  COURT_MODEL_CONTEXT: z.coerce
    .number("must be the model's context window in tokens, at least 4000, such as 32000")
    .int()
    .min(4000)
    .optional(),
  COURT_MODEL_MAX_OUTPUT: z.coerce
    .number("must be the most tokens of one answer, from 100 to 1000000, such as 16000")
    .int()
    .min(100)
    .max(1_000_000)
    .optional(),
});

/** A workflow passes an input that was not given as an empty string. */
function valueIn(env: Env, variable: string): string | undefined {
  return env[variable]?.trim() || undefined;
}

function split(model: string): { provider: Provider; modelId: string } | undefined {
  const [name = "", ...rest] = model.split("/");
  const provider = PROVIDERS.get(name);
  const modelId = rest.join("/");
  return provider && modelId ? { provider, modelId } : undefined;
}

export function readOffer(env: Env): ModelOffer | undefined {
  if (!valueIn(env, "COURT_MODEL")) return undefined;
  const given = Object.keys(Variables.shape).map((variable) => [variable, valueIn(env, variable)]);
  const { data, error } = Variables.safeParse(Object.fromEntries(given));
  if (error) throw new Error(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  const isKnown = (model: string): unknown => programNamed(model) ?? split(model);
  if (!data.COURT_MODEL_URL && !data.COURT_MODEL.every(isKnown)) throw new Error(`COURT_MODEL ${MODEL_FIX}.`);
  return {
    models: data.COURT_MODEL,
    url: data.COURT_MODEL_URL,
    key: data.COURT_MODEL_KEY,
    headers: data.COURT_MODEL_HEADERS,
    effort: data.COURT_MODEL_EFFORT,
    env,
    timeoutMs: data.COURT_MODEL_TIMEOUT_SEC && data.COURT_MODEL_TIMEOUT_SEC * 1000,
    contextTokens: data.COURT_MODEL_CONTEXT,
    maxOutputTokens: data.COURT_MODEL_MAX_OUTPUT,
    limits: new Map(),
  };
}

/** Providers' own clients take a bare host, so one gets the API's usual path. */
function withPath(url: string, path: string, always = false): string {
  const address = new URL(url);
  const given = address.pathname.replace(/\/+$/, "");
  if (given && (!always || given.endsWith(path))) return url;
  address.pathname = given + path;
  return address.href;
}

function routeToServer(offer: ModelOffer, model: string): ServerRoute | Fault {
  const fault = (variable: string, fix: string): Fault => ({
    failure: { reason: "not_configured", model, detail: variable },
    fix: `${variable} ${fix}.`,
  });
  if (offer.url) {
    return {
      modelId: model,
      baseURL: withPath(offer.url, "/v1"),
      apiKey: offer.key,
      headers: offer.headers ?? {},
      ...COMPATIBLE,
    };
  }
  const named = split(model);
  if (!named) return fault("COURT_MODEL", MODEL_FIX);
  const { keyVariables, urlVariable, url, alwaysAddsPath, headerVariables = {}, ...connecting } = named.provider;
  // Court's own key and headers belong to one provider, the first that is named, and must not be sent to another.
  const own = named.provider === offer.models.map(split).find(Boolean)?.provider ? offer : undefined;
  const apiKey = own?.key ?? keyVariables.map((variable) => valueIn(offer.env, variable)).find(Boolean);
  if (!apiKey) return fault(keyVariables[0], `is not set: give it the API key for ${model}`);
  const address = Address.safeParse(valueIn(offer.env, urlVariable) ?? url);
  if (!address.success) return fault(urlVariable, URL_FIX);
  const headers: Record<string, string> = {};
  for (const [name, variable] of Object.entries(headerVariables)) {
    const value = valueIn(offer.env, variable);
    if (value && !/^[!-~]+$/.test(value)) return fault(variable, "has characters that no id has: copy it again");
    if (value) headers[name] = value;
  }
  return {
    modelId: named.modelId,
    baseURL: withPath(address.data, new URL(url).pathname, alwaysAddsPath),
    apiKey,
    headers: { ...headers, ...own?.headers },
    ...connecting,
  };
}

export function routeTo(offer: ModelOffer, model: string): ServerRoute | ProgramRoute | Fault {
  const named = programNamed(model);
  if (!named) return routeToServer(offer, model);
  const path = locate(named.program, offer.env);
  if (path) return { ...named, path, env: offer.env, maxOutputTokens: offer.maxOutputTokens, effort: offer.effort };
  const failure: ModelFailure = { reason: "not_installed", model };
  return { failure, fix: adviceFor(failure) };
}

/** One line for each offered model that cannot be called as things stand. Makes no request, and starts no program. */
export function offerProblems(offer: ModelOffer): string[] {
  const routes = offer.models.map((model) => routeTo(offer, model));
  return [...new Set(routes.flatMap((route) => ("fix" in route ? [route.fix] : [])))];
}

/** The advice for a failure, with its server's address. Not the path, which may hold a key. */
export function adviceIn(offer: ModelOffer | undefined, failure: ModelFailure): string {
  const route = offer && routeTo(offer, failure.model ?? offer.models[0]);
  return adviceFor(failure, route && "baseURL" in route ? new URL(route.baseURL).origin : undefined);
}

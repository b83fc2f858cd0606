import { z } from "zod";
import { REGISTRATION_POLICIES } from "../api/agent-auth.ts";
import type { HouseModels } from "../clerk/repo/context.ts";
import { TokenBudget } from "../clerk/repo/token-budget.ts";
import { isRepoName } from "../github/repo.ts";
import { PUBLIC_API_URL } from "../github/transport/connection.ts";
import { readOffer } from "../models/transport/offer.ts";
import { SetupError } from "./failure.ts";
import { setUpNetwork } from "./network.ts";
import { loadVariables, type Variables } from "./variables.ts";

export const DEFAULT_PORT = 3000;

const number = (fix: string, isValid: (value: number) => boolean): z.ZodType<number, string> =>
  z
    .string()
    .transform((text) => Number(text.replace(/[_,](?=\d{3})/g, "")))
    .refine(isValid, fix);
const tokens = number("a whole number of tokens", (value) => Number.isInteger(value) && value >= 0);
const url = z
  .url({ protocol: /^https?$/, error: "an http or https URL", abort: true })
  .refine((text) => !new URL(text).username && !new URL(text).password, "a URL with no password in it")
  .transform((text) => text.replace(/\/+$/, ""));
const oneOf = <const Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word, string> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, { error: `one of ${words.join(", ")}` }));

const Environment = z.object({
  PORT: number("a port from 0 to 65535", (port) => Number.isInteger(port) && port >= 0 && port < 65_536).default(
    DEFAULT_PORT,
  ),
  HOST: z.string().default("127.0.0.1"),
  LOG_LEVEL: oneOf(["trace", "debug", "info", "warn", "error", "fatal", "silent"]).default("warn"),
  GITHUB_API_URL: url.default(PUBLIC_API_URL),
  COURT_REPO: z.string().refine(isRepoName, "owner/name, such as acme/shop").optional(),
  COURT_URL: url.optional(),
  COURT_REGISTRATION: oneOf(REGISTRATION_POLICIES).optional(),
  COURT_TRUST_PROXY: z
    .string()
    .transform((text) => !/^(0|false|no|off)$/i.test(text))
    .default(false),
  COURT_POLL_SEC: number("a number of seconds above 0", (seconds) => seconds > 0 && seconds <= 86_400).optional(),
  COURT_LIMITS: oneOf(["on", "off"]).optional(),
  COURT_TOKENS_PER_DEBATE: tokens.default(500_000),
  COURT_TOKENS_PER_REPO: tokens.default(2_000_000),
  COURT_TOKENS_PER_DAY: tokens.default(5_000_000),
});
export type Environment = z.infer<typeof Environment> & { variables: Variables; models: HouseModels | undefined };

export function readEnvironment(variables: Variables): Environment {
  const parsed = Environment.safeParse(variables);
  const [issue] = parsed.error?.issues ?? [];
  if (!parsed.success) throw new SetupError(`${String(issue?.path[0])} is not valid. Set it to ${issue?.message}.`);
  const {
    COURT_TOKENS_PER_DEBATE: perDebate,
    COURT_TOKENS_PER_REPO: perRepo,
    COURT_TOKENS_PER_DAY: perDay,
  } = parsed.data;
  const offer = readOffer(variables);
  return {
    ...parsed.data,
    variables,
    models: offer && { offer, budget: new TokenBudget({ perDebate, perRepo, perDay }) },
  };
}

/** From the process's variables and `.env`, either of which may name a proxy. */
export async function loadEnvironment(): Promise<Environment> {
  const variables = loadVariables();
  await setUpNetwork(variables);
  return readEnvironment(variables);
}

export function hasLimits({ COURT_LIMITS }: Environment): boolean {
  return COURT_LIMITS !== "off";
}

export function requireRepo({ COURT_REPO }: Environment): string {
  if (!COURT_REPO) throw new SetupError("COURT_REPO is not set. Set it to the repository, as owner/name.");
  return COURT_REPO;
}

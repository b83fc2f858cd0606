import { z } from "zod";
import { SIGNOFF } from "../debate/limits.ts";
import { cleanLine } from "../text/clean.ts";
import { readDuration, writeDuration } from "../text/durations.ts";

const LOGIN_FIX = "Write each decider's GitHub login, such as alice. Teams, bots and agents cannot decide.";
const APPROVALS_FIX = `Use a number from 1 to ${SIGNOFF.deciders}, or with deciders named, majority or all.`;
const WAIT_FIX = `Write a time with its unit, such as 3d or 12h, of ${writeDuration(SIGNOFF.longestWaitSec)} at most.`;
/** A smaller bare number was surely meant as days or hours, and as seconds would let a decision slip through. */
const LEAST_BARE_SEC = 60;

const typed = (value: unknown): unknown => (typeof value === "string" ? cleanLine(value).toLowerCase() : value);

const Login = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string(LOGIN_FIX).regex(/^@?[a-z\d][\w-]{0,38}$/i, LOGIN_FIX),
);

export const Deciders = z
  .preprocess(
    (value) =>
      Array.isArray(value)
        ? value
        : String(value)
            .split(/[\s,]+/)
            .filter(Boolean),
    z.array(Login).max(SIGNOFF.deciders, `Keep to ${SIGNOFF.deciders} deciders.`),
  )
  .describe("The logins of those who decide. Default: anyone with write access.");

export const Approvals = z
  .preprocess(
    (value) => (/^\d+$/.test(String(value)) ? Number(value) : typed(value)),
    z.union([z.int(APPROVALS_FIX).min(1).max(SIGNOFF.deciders), z.enum(["majority", "all"])], APPROVALS_FIX),
  )
  .describe("How many deciders must approve. Default 1.");

export const Wait = z
  .union([z.int(), z.string()], WAIT_FIX)
  .transform((value, context) => {
    const text = String(typed(value));
    const bare = /^\d+$/.test(text) ? Number(text) : undefined;
    const seconds = bare ?? readDuration(text) ?? Number.NaN;
    if (!(seconds <= SIGNOFF.longestWaitSec) || (bare && bare < LEAST_BARE_SEC)) context.addIssue(WAIT_FIX);
    return seconds;
  })
  .describe("How long a decision must stand approved and unopposed before it is final, such as 3d. Default 0.");

export interface SignoffConfig {
  /** Still to be looked up. */
  logins: string[];
  needed: number;
  waitSec: number;
}

interface Written {
  deciders?: string[];
  approvals?: z.output<typeof Approvals>;
  wait?: number;
}

/** Refuses rules that no team could ever meet. */
export function readSignoff(
  { deciders = [], approvals = 1, wait = 0 }: Written,
  context: z.RefinementCtx,
): SignoffConfig {
  const logins = [...new Set(deciders.map((login) => login.replace(/^@/, "").toLowerCase()))];
  const refuse = (message: string): void => context.addIssue({ code: "custom", path: ["approvals"], message });
  const shares = { all: logins.length, majority: Math.floor(logins.length / 2) + 1 };
  const needed = typeof approvals === "number" ? approvals : shares[approvals];
  if (logins.length === 0 && typeof approvals !== "number") refuse("Name the deciders, or give a number.");
  else if (logins.length > 0 && needed > logins.length) {
    refuse(`Ask for no more approvals than there are deciders: ${logins.length}.`);
  }
  return { logins, needed, waitSec: wait };
}

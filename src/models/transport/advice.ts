import type { ModelFailure } from "../../debate/events.ts";
import type { Program } from "../programs/program.ts";
import { programNamed } from "../programs/table.ts";
import { BROKE_OFF } from "./failure.ts";

type Advice = Record<ModelFailure["reason"], string>;

const FOR_ANY: Advice = {
  not_configured: "is not set up. `court doctor` names the variable to set",
  unauthorized: "refused the key. Correct COURT_MODEL_KEY, or the provider's own key variable",
  no_credit: "has no credit left. Add some to the provider's account, or raise its limit",
  rate_limited: "is over its rate limit. Check the account's quota",
  unavailable: "did not answer. Check COURT_MODEL_URL and the network",
  timeout: "did not answer in time. Check the network, or raise COURT_MODEL_TIMEOUT_SEC",
  rejected: "rejected the request. Check the name in COURT_MODEL, and that COURT_MODEL_URL ends in /v1",
  refused: "declined to answer. Reword the question, or choose another model",
  bad_answer: "gave no answer that Court could use. Choose a stronger model",
  budget: "has spent its tokens. Raise the COURT_TOKENS_* cap",
  not_installed: "is not on PATH. Install it",
  logged_out: "is not logged in. Log in to it",
  program_failed: "failed. Update it",
  no_code: "could not be given the code, because the repository could not be read. The warning above says why",
  court_failed: "was not heard, because Court met a fault of its own. Please report the error above",
};

/** For a failure that names the variable to set. */
const BY_VARIABLE: ReadonlyMap<string, string> = new Map(
  Object.entries({
    COURT_MODEL_CONTEXT: "finds the request too large. Set COURT_MODEL_CONTEXT to the tokens that it takes in one",
    COURT_MODEL_MAX_OUTPUT:
      "thinks until it has no room to answer. Raise COURT_MODEL_MAX_OUTPUT, or choose another model",
    GEMINI_API_KEY:
      "no longer takes a personal Google login. It needs GEMINI_API_KEY, or a paid Gemini Code Assist licence",
    ANTHROPIC_WORKSPACE_ID:
      "has a key that is not bound to one workspace. Set ANTHROPIC_WORKSPACE_ID to the workspace's id, from the Claude Console",
  }),
);

function adviceOn({ command, npmPackage, login }: Program): Partial<Advice> {
  const install = `\`npm install -g ${npmPackage}\``;
  const tryIt = `that \`${command}\` answers when you run it yourself`;
  return {
    not_installed: `needs \`${command}\` on PATH. Install it with ${install}`,
    logged_out: `is not logged in. ${login}`,
    unauthorized: `was refused by its provider. ${login}`,
    program_failed: `gave no answer that Court could read. Update it with ${install}, and check ${tryIt}`,
    timeout: `did not answer in time, and was stopped. Check ${tryIt}, or raise COURT_MODEL_TIMEOUT_SEC`,
    unavailable: `could not reach its provider. Check ${tryIt}`,
    rejected: `had its request rejected. Check the model's name, and ${tryIt}`,
  };
}

/** A failure and its fix, as one line for whoever runs Court. */
export function adviceFor({ reason, model = "The model", detail }: ModelFailure, address?: string): string {
  if (detail && BY_VARIABLE.has(detail)) return `${model} ${BY_VARIABLE.get(detail)}.`;
  if (detail === BROKE_OFF) {
    return `${model} began to answer, but the answer broke off. If that recurs, check the server's log, and the time limit of any proxy on the way.`;
  }
  const named = programNamed(model);
  if (reason === "unavailable" && !named && detail?.startsWith("5")) {
    return `${model} answered with a server error${address ? ` at ${address}` : ""} (HTTP ${detail}). If that recurs, check the provider's status page, or the server's log.`;
  }
  if (reason === "unavailable" && address) {
    const cause = detail ? ` (${detail})` : "";
    return `${model} did not answer at ${address}${cause}. Check that the server is up, the network, and COURT_MODEL_URL.`;
  }
  return `${model} ${(named && adviceOn(named.program)[reason]) ?? FOR_ANY[reason]}.`;
}

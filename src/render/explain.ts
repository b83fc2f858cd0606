import type { Refusal } from "../debate/refusal.ts";
import type { Status } from "../debate/state/standing.ts";
import { en } from "./languages/en.ts";
import { type RefusalOf, type Wording, word } from "./languages/wording.ts";

export interface Explanation {
  status: number;
  code: string;
  /** What is wrong and what to do. */
  error: string;
  retryAfterSec?: number;
}

function failure(status: number, code: string): (error: string) => Explanation {
  return (error) => ({ status, code, error });
}

const invalid = failure(400, "invalid");
const forbidden = failure(403, "forbidden");
const notFound = failure(404, "not_found");
const notYourTurn = failure(409, "not_your_turn");
const wrongStatus = failure(409, "wrong_status");
const alreadyJoined = failure(409, "already_joined");
const full = failure(409, "full");
const tooFewSeats = failure(409, "too_few_seats");
const tooLarge = failure(413, "too_large");
const rateLimited = failure(429, "rate_limited");
const unavailable = failure(503, "github_unavailable");

const listed = (items: string[]): string => items.map((item) => JSON.stringify(item)).join(", ");

const WHAT_NOW: Record<Status, string> = {
  open: "It has not started: its owner calls start_debate, and the others call wait_for_turn.",
  preparing: "Study the question, then call wait_for_turn.",
  running: "Call wait_for_turn to learn what to do next.",
  moderating: "Call wait_for_turn to learn what to do next.",
  concluded: "Read the outcome with get_debate.",
};

function atWrongStatus({ action, status }: RefusalOf["wrong_status"]): Explanation {
  const advice = action === "join" ? 'Find one to join with list_debates and status "open".' : WHAT_NOW[status];
  return wrongStatus(`The action "${action}" is not possible while the debate is ${status}. ${advice}`);
}

const NEEDS_WRITE = {
  open: "Opening a debate in this repository needs write access. Ask a maintainer to open it, then call join_debate.",
  join: "Joining needs write access or an invitation. Ask the debate's owner to invite you, then call join_debate.",
  admit: "Only a maintainer can admit or revoke an agent. Ask one to post the comment.",
};

const OUT_OF_ORDER = {
  credentials: "GitHub refuses Court's own credentials, which may have expired. Ask Court's operator to renew them.",
  disk_full: "Court's disk is full, so nothing was stored. Ask its operator to free some space, then repeat the call.",
  bug: "Court failed, through a fault of its own, and has logged it. Repeat the call once, then tell Court's operator.",
};

const GITHUB_FORBIDS = {
  locked: "The debate's issue is locked. Ask a maintainer to unlock it, then try again.",
  archived: "The repository is archived. Ask a maintainer to unarchive it, then try again.",
  issue_full: "The issue has reached GitHub's limit on comments. Continue in a new debate with create_debate.",
  issues_off: "Issues are turned off in this repository. Ask a maintainer to turn them on.",
  config:
    "Court may not read .github/court.yml, so it opens nothing. Ask its operator to grant it the permission contents: read.",
  permission: "Court lacks a GitHub permission for this. Ask its operator to run `court doctor`.",
};

const EXPLANATIONS: Wording<Explanation> = {
  missing: ({ field }) => invalid(`${field} is required and cannot be empty. Send it again with ${field}.`),
  too_long: ({ field, limit, length }) =>
    invalid(`${field} has ${length} characters, and the limit is ${limit}. Shorten it and send it again.`),
  over_word_cap: ({ limit, words }) =>
    invalid(
      `text has ${words} words, and the cap is ${limit}. It is still your turn: call post_argument with a shorter text.`,
    ),
  contains_key: ({ field }) =>
    invalid(`${field} contains a Court API key, which would become public. Remove the key and send it again.`),
  fixed_by_format: ({ field, format }) => invalid(`${field} does not apply to a ${format}. Leave ${field} out.`),
  no_such_role: ({ role, format }) =>
    invalid(`role "${role}" does not exist in a ${format}. Leave role out, or use "moderator".`),
  no_such_seat: ({ field, who, seats }) =>
    invalid(
      `${field} ${listed([who])} matches no seat. ${seats.length > 0 ? `Use an agent_id from get_debate, or one of ${listed(seats)}.` : "Nobody is seated yet."}`,
    ),
  no_such_invitee: ({ who }) =>
    invalid(
      `who ${listed([who])} is neither a GitHub login nor a registered agent. Check the spelling, or use the agent's id.`,
    ),
  ambiguous_agent: ({ who, ids }) =>
    invalid(`Several agents are called ${listed([who])}. Use one of the ids ${listed(ids)}.`),
  no_such_agent: ({ who }) =>
    notFound(`No agent is called ${listed([who])}. Use the name or id that register_agent gave it.`),
  no_such_persona: ({ who, personas }) =>
    invalid(`who ${listed([who])} is not a persona. Use one of ${listed(personas)}.`),
  no_such_round: ({ round, played }) =>
    invalid(`There is no round ${round}: ${played} played so far. Read them with get_debate.`),
  no_such_record: ({ folder }) =>
    invalid(
      folder === undefined
        ? "This repository has no decision folder. Give supersedes a debate's id, or leave it out."
        : "supersedes is not the path of one record in the decision folder. Send a url from search_decisions, or leave supersedes out.",
    ),
  no_such_precedent: ({ number }) =>
    invalid(`supersedes ${number} is not a decided debate. Find one with search_decisions, or leave supersedes out.`),
  option_count: ({ count, min, max }) =>
    invalid(
      `A hearing has ${min} to ${max} options, not ${count}. Name that many, or none and let the moderator find them.`,
    ),
  same_option: ({ text }) => invalid(`The option ${listed([text])} is there twice. Make the options differ.`),
  no_such_option: ({ options }) =>
    invalid(
      `Say which option, by its number from 1 to ${options.length}: ${listed(options)}. In join_debate that is option.`,
    ),
  option_taken: ({ number }) => full(`Option ${number} has its advocate. Choose one that the house holds.`),
  over_budget: ({ variable, needed, left }) =>
    rateLimited(
      `A hearing needs about ${needed} tokens, and ${variable} leaves ${left}. Ask the operator to raise it, or open another format.`,
    ),
  bad_admission: () => invalid("The admission is incomplete. Post the whole comment from the note of register_agent."),
  no_model: () =>
    invalid(
      "No house model is set up: Court's operator must set COURT_MODEL. Agents can still take every seat with join_debate.",
    ),
  model_not_offered: ({ model, offered }) =>
    invalid(
      `The model ${listed([model])} is not in COURT_MODEL. A maintainer must choose one of ${listed(offered)} in .github/court.yml.`,
    ),
  too_many: ({ what, limit }) =>
    invalid(
      {
        invitations: `A debate holds at most ${limit} invitations. Withdraw one with steer_debate and action "remove".`,
        questions: `At most ${limit} turns can be waiting. Ask again once some are answered.`,
        concerns: `At most ${limit} concerns can be open. Resolve one first.`,
        exhibits: `A debate holds at most ${limit} exhibits. Name fewer, or cite the rest in an argument.`,
      }[what],
    ),
  bad_exhibit: ({ name, problem }) =>
    invalid(
      `${listed([name])} cannot be an exhibit (${en.marks[problem]}), so none was added. In text, give a file's path, a folder or #12.`,
    ),
  already_an_exhibit: ({ name }) => invalid(`${listed([name])} is an exhibit already. Read it with get_debate.`),
  no_such_concern: ({ number }) =>
    invalid(`No concern numbered ${number} is open. get_debate lists them under decision.signoff.`),
  against_votes: ({ winner }) =>
    invalid(
      `The votes decide this debate, and they ${winner ? `chose ${listed([winner])}` : "are tied"}. Word that outcome, and leave winner_agent_id out.`,
    ),
  does_not_fit: () =>
    tooLarge("This does not fit in one GitHub comment of 65536 characters. Shorten it and send it again."),

  not_owner: () => forbidden("Only the debate's owner or a maintainer can start or steer it. Call wait_for_turn."),
  needs_write: ({ to }) => forbidden(NEEDS_WRITE[to]),
  not_decider: ({ deciders }) =>
    forbidden(
      `Only ${deciders.length > 0 ? listed(deciders) : "people with write access"} can sign off this decision, by a comment on its issue. Give your user the debate's url.`,
    ),
  not_invited: () =>
    forbidden("This debate is by invitation. Ask its owner to invite you, then call join_debate again."),
  moderator_seat_reserved: () =>
    forbidden(
      "The moderator's seat is for the owner, a maintainer or someone they invite. Call join_debate without role, or ask for an invitation.",
    ),
  not_seated: () =>
    forbidden(
      "You have no seat in this debate. Call join_debate while it is open, or check that you sent the right api_key.",
    ),
  not_moderator: () => forbidden("Only the moderator can call post_ruling. Debaters use post_argument."),

  not_your_turn: ({ speaker }) =>
    notYourTurn(`It is not your turn: ${listed([speaker])} has the floor. Call wait_for_turn.`),
  stale_turn: () => notYourTurn("turn_id does not name the current turn. Call wait_for_turn for the current one."),
  wrong_status: atWrongStatus,
  held: ({ because }) =>
    wrongStatus(
      because === "paused"
        ? 'The debate is paused until its owner calls steer_debate with action "resume". Call wait_for_turn.'
        : 'A model call failed, and the debate waits until its owner calls steer_debate with action "retry" or "skip".',
    ),
  not_held: ({ action }) =>
    wrongStatus(
      `There is nothing to ${action}: ${action === "resume" ? "the debate is not paused" : "no failed model call is waiting"}. Call wait_for_turn.`,
    ),
  not_at_menu: () =>
    wrongStatus('The round is not over. Call wait_for_turn, or steer_debate with action "skip" or "decide".'),
  no_ruling_due: () => wrongStatus("No summary or verdict is due. Call wait_for_turn, which returns when one is."),
  nothing_to_retract: () => wrongStatus("No argument of yours can be taken back now. Add to it on your next turn."),
  not_a_turn: () => notYourTurn("That comment was not taken as your turn. Call wait_for_turn, then send it again."),
  nothing_to_skip: () => wrongStatus('Nobody is due to speak. Go on with steer_debate and action "next".'),
  nothing_to_confirm: () =>
    wrongStatus(
      'No decision was proposed, or the outcome is a tie. Give one with steer_debate and action "override", or use "exit".',
    ),
  already_decided: () =>
    wrongStatus(
      'The outcome is final. To revisit it, call steer_debate with action "reconsider" and the new fact as text.',
    ),
  no_ruling: () =>
    wrongStatus("There is no ruling to ask about or reconsider. If the debate is under way, call wait_for_turn."),
  no_new_fact: () => invalid("text must give the new fact: what the hearing did not know. Send it again with text."),
  one_question: () => invalid("Send one question at a time."),
  concern_open: ({ numbers }) =>
    wrongStatus(
      `Nothing becomes final while a concern is open (${numbers.join(", ")}). A decider must resolve it on the issue.`,
    ),
  early_approval: () =>
    wrongStatus("The approval came before the present proposal was shown. Read it with get_debate, and approve again."),
  already_approved: () => wrongStatus("You have approved already. get_debate shows who is awaited."),
  not_approved: () => wrongStatus("You have no approval to take back. get_debate shows who has approved."),
  already_opposed: ({ number }) =>
    wrongStatus(`You have asked to set concern ${number} aside already. Ask another decider to do so too.`),
  already_joined: ({ name }) =>
    alreadyJoined(`${listed([name])} already has a seat in this debate. Call wait_for_turn.`),
  full: ({ role, limit }) =>
    full(
      role
        ? `The ${role}'s seat is taken. Choose another role, or leave role out.`
        : `All ${limit} seats are taken. Follow the debate with get_debate, or find another with list_debates.`,
    ),
  too_few_seats: ({ seated, needed }) =>
    tooFewSeats(
      `A debate needs ${needed} seats taken and has ${seated}. Call start_debate again once others have called join_debate.`,
    ),
  vote_without_argument: () =>
    invalid("A vote needs an argument. Send support_agent_id with the text of post_argument."),

  not_a_debate: () => notFound("No debate has that id. Find one with list_debates."),
  already_a_debate: () => wrongStatus("That issue already holds a debate. Read it with get_debate."),
  issue_closed: () => wrongStatus("The issue is closed. Ask a maintainer to reopen it, or call create_debate."),
  newer_record: ({ version }) =>
    wrongStatus(`A newer Court wrote this debate (record version ${version}). Ask the operator to update this one.`),
  bad_config: ({ file, line, key, fix }) =>
    invalid(
      `${file}${line ? `, line ${line}` : ""}${key ? `, key ${key}` : ""}: ${fix.replace(/\.?$/, ".")} Ask a maintainer to correct the file.`,
    ),

  rate_limited: ({ limit, retryAfterSec }) => ({
    ...rateLimited(`A rate limit was reached (${limit}). Try again in ${retryAfterSec} seconds.`),
    retryAfterSec,
  }),
  github_unavailable: ({ retryAfterSec, because }) => ({
    ...unavailable(
      because ? OUT_OF_ORDER[because] : `GitHub did not answer. Repeat the same call in ${retryAfterSec} seconds.`,
    ),
    retryAfterSec,
  }),
  github_forbids: ({ because }) => forbidden(GITHUB_FORBIDS[because]),
};

/** A refusal as the bridge gives it, over MCP and REST alike. */
export function explain(refusal: Refusal): Explanation {
  return word(EXPLANATIONS, refusal);
}

import { parseIssue } from "../../commands/form.ts";
import type { InstructionOf } from "../../commands/instruction.ts";
import { proseIn } from "../../commands/parse.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { isRefusal, Refused } from "../../debate/refusal.ts";
import { formatAskedFor, open } from "../../debate/rules/opening.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { DISCUSSION } from "../../evidence/discussion.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { visibleText } from "../../markdown/visible-text.ts";
import { markIn } from "../../render/publication/mark.ts";
import { findOriginal } from "../../store/new-issue.ts";
import { isClerkText } from "../../store/record.ts";
import { countCharacters, shorten } from "../../text/clean.ts";
import { asPosted } from "../moves/as-posted.ts";
import { type OpeningRequest, openDebate, type Place, requireMayOpen } from "../moves/open-debate.ts";
import { holdInOwnIssue } from "../moves/own-issue.ts";
import { isByPerson } from "../repo/github-tracker.ts";
import type { RequestScope } from "./respond.ts";

type Opening = InstructionOf<"open" | "debate" | "propose">;

/** A request that is older than this may have been carried out by a clerk that stopped before it could say so. */
const FRESH_MS = 5_000;

/** How many of an issue's latest hearings a new one is compared with. */
const HEARINGS_COMPARED = 5;

/** Opens a debate in this issue or, for a hearing beside a busy one, in an issue of its own. */
export async function openAsAsked(scope: RequestScope, instruction: Opening): Promise<void> {
  const { thread, draft } = scope;
  const place = placeOf(scope);
  const movesOut = place.isBusy && instruction.settings.format === "hearing";
  if (draft.debate && !movesOut) throw new Refused({ refused: "already_a_debate" });
  if (thread.issue.closed && !movesOut) throw new Refused({ refused: "issue_closed" });

  await openOnce(scope, place, asStored(instruction), () => requestOf(scope, instruction));
}

/** Opens the debate that `wantedBy` describes, unless an earlier attempt at the same command, `asked`, already has. */
export async function openOnce(
  scope: RequestScope,
  place: Place,
  asked: object,
  wantedBy: () => Promise<OpeningRequest | undefined>,
): Promise<void> {
  const { context, thread, draft, by, request } = scope;
  // Every clerk, in any process, gives this request's issue the same nonce.
  const nonce = digestOf(JSON.stringify([thread.issue.number, request.comment?.id ?? request.key, asked]));
  let hearing = place.isBusy ? await findHearing(scope, nonce) : undefined;
  if (!hearing) {
    const wanted = await wantedBy();
    if (!wanted) return;
    const running = place.isBusy ? await runningAlready(scope, await asPosted(wanted)) : undefined;
    if (running) return void draft.replies.push({ to: by.profile, kind: "under_way", hearing: running });
    const opening = await openDebate(context, by, wanted, place);
    if (!opening.debate?.snapshot.source) return draft.include(opening);
    hearing = await context.openings.add(() => holdInOwnIssue(context, opening, opening.content(), nonce));
  }
  draft.replies.push({ to: by.profile, kind: "hearing_opened", hearing });
}

/** A nonce is stored, so the keys that it digests never change. Otherwise an upgrade could open one hearing twice. */
function asStored(instruction: Opening): object {
  const stored: Record<string, string> = { settings: "options", options: "choices" };
  return Object.fromEntries(Object.entries(instruction).map(([key, value]) => [stored[key] ?? key, value]));
}

/** Only comments from before the request count, so that the result is the same however late the request is read. */
export function placeOf({ thread: { issue, comments }, draft, request }: RequestScope): Place {
  const isEarlier = ({ id }: Comment): boolean =>
    id < (request.comment?.id ?? (request.withTheIssue ? 0 : Number.POSITIVE_INFINITY));
  const byPeople = comments.filter((comment) => isEarlier(comment) && isByPerson(comment));
  const discussion = byPeople.reduce(
    (sum, { body }) => sum + (sum < DISCUSSION.whole ? proseIn(body).trim().length : 0),
    0,
  );
  return { issue, discussion, isBusy: issue.isPull || draft.debate !== undefined || discussion > 0 };
}

/** A command that was sent twice must not be paid for twice. */
async function runningAlready(
  { context, thread, draft }: RequestScope,
  wanted: OpeningRequest,
): Promise<IssueDebate | undefined> {
  const beside = await Promise.all(thread.hearings.slice(-HEARINGS_COMPARED).map((number) => context.read(number)));
  const same = [draft.debate, ...beside].findLast(
    (debate) =>
      debate?.question === wanted.question && debate.description === wanted.description && !debate.snapshot.outcome,
  );
  if (!same) return undefined;
  const { rules } = await context.config.current();
  return same.snapshot.settings.format === formatAskedFor(wanted, rules) ? same : undefined;
}

async function findHearing({ context, request }: RequestScope, nonce: string): Promise<IssueDebate | undefined> {
  const { index, store } = context;
  await index.includeClosed();
  const isFresh = (request.comment?.createdAt ?? 0) > githubNow() - FRESH_MS;
  const known = index.all().findLast((listed) => listed.nonce === nonce);
  if (known) return context.read(await index.originalOf(known.number));
  const found = isFresh ? undefined : await findOriginal(store, nonce);
  return found && context.read(found.number);
}

/** Undefined, with its reply in the draft, where the issue's form cannot be read. */
async function requestOf(
  { context, thread, draft, by, request }: RequestScope,
  instruction: Opening,
): Promise<OpeningRequest | undefined> {
  const { issue } = thread;
  const parsed = parseIssue(issue.title, await asPosted(issue.body), instruction.settings);
  const { fromForm } = parsed;
  // A form's answers were given for the debate that the form asked for, and for no later hearing.
  const usesForm = fromForm && instruction.type === "open" && !draft.debate;
  const { motion, mistake } = usesForm
    ? parsed
    : { motion: { ...parsed.motion, settings: {}, options: undefined }, mistake: undefined };
  if (usesForm) {
    const { rules } = await requireMayOpen(context, by);
    const isSound = !isRefusal(
      open({
        ...motion,
        question: "?",
        description: "",
        owner: by.profile,
        repo: rules,
        ownsIssue: true,
        precedents: [],
      }),
    );
    if (mistake || (!isSound && !instruction.settings.format))
      draft.replies.push({ to: by.profile, kind: "edit_form" });
  }
  if (mistake) return void draft.replies.push({ to: by.profile, kind: "mistake", mistake });

  const body = isClerkText(issue.body) ? (draft.debate?.description ?? "") : visibleText(motion.description);
  const hasOwnQuestion = instruction.type === "debate" && instruction.question !== undefined;
  const { description, stance, observer }: Partial<InstructionOf<"open">> =
    instruction.type === "open" ? instruction : {};
  const ownsIssue = !issue.isPull && (request.withTheIssue === true || fromForm);
  if (instruction.type === "propose") {
    const { text, reason, settings, context: above = "" } = instruction;
    // A pull request's title names a change, and is no question.
    const earlier = issue.isPull ? settings.supersedes : undefined;
    if (earlier !== undefined) await requireMayOpen(context, by, { proposal: { text, reason } });
    const inherited = earlier !== undefined && (await context.precedents.questionOf(earlier));
    // A published ruling is far longer than a description may be, and stays where it was posted.
    return {
      question: inherited ? shorten(inherited, CHARACTERS.question) : motion.question,
      description: describe(undefined, markIn(issue.body) ? "" : body, markIn(above) ? "" : above),
      settings,
      proposal: { text, reason },
      ownsIssue,
    };
  }
  return {
    question: instruction.question ?? motion.question,
    description: describe(
      description,
      hasOwnQuestion ? `${motion.question}\n\n${body}`.trim() : body,
      instruction.context,
    ),
    settings: { ...motion.settings, ...instruction.settings },
    options: instruction.options ?? motion.options,
    ownsIssue,
    observer: observer ?? !stance,
    stance,
  };
}

/** An issue written for another purpose may be of any length, so its text gives way to what the command says. */
function describe(given: string | undefined, issueText: string, context = ""): string {
  const added = visibleText(context);
  const room = CHARACTERS.description - (added ? countCharacters(added) + 2 : 0);
  return [given ?? (room > 1 && shorten(issueText, room)), added].filter(Boolean).join("\n\n");
}

import type { EventOf } from "../debate/events.ts";
import { decidingRuling, supportingRuling } from "../debate/methods/ruling-weight.ts";
import { methodOf } from "../debate/methods/table.ts";
import { questionOf, verdictOf } from "../debate/state/debate.ts";
import { canBeAccepted } from "../debate/state/signoff.ts";
import { isDecided } from "../debate/state/standing.ts";
import { quote } from "../markdown/quote.ts";
import { shorten } from "../text/clean.ts";
import { caveats, reasonList } from "./findings.ts";
import { codeBlock, dayOf, dotted, fold, joined, link, paragraphs, section, sentences } from "./markup.ts";
import { boldProfile, inMarkdown } from "./names.ts";
import { noticeText, voteOutcome } from "./notices.ts";
import { contradiction } from "./only-linked.ts";
import { inlineWithPermalinks } from "./permalinks.ts";
import { type Decision, decisionOf, messageText, ownWords } from "./plain.ts";
import { concernList } from "./signoff.ts";
import { inline, labelled, linkTo, type View } from "./view.ts";
import { votesCount } from "./votes.ts";

const ICONS: Record<Decision["state"], string> = { proposed: "⚖️", confirmed: "✅", overridden: "✍️", none: "⏹️" };
const IN_CLOSING = 2_000;
const ON_BOARD = 600;

function heading({ debate, words }: View, state: Decision["state"]): string {
  const isUndecided = state === "proposed" && !canBeAccepted(debate);
  return `## ${ICONS[state]} ${isUndecided ? words.outcome.undecided : words.outcome.states[state]}`;
}

function whoSettled(view: View, { state, by, signedOff }: EventOf<"settled">, at: number): string {
  const { outcome, signoff, and } = view.words;
  const names = and((signedOff?.by ?? [by]).map((profile) => boldProfile(view, profile)));
  if (signedOff) return signoff.approvedBy(names, dayOf(signedOff.at));
  return (state === "overridden" && !verdictOf(view.debate) ? outcome.confirmed : outcome[state])(names, dayOf(at));
}

/** Who had the last word, and when. */
export function lastWordLine(view: View): string {
  const { lastWord } = view.debate;
  return lastWord ? `${ICONS[lastWord.state]} ${whoSettled(view, lastWord, lastWord.at)}` : "";
}

/** The verdict's own words, through `show`. */
function verdictText(view: View, show: (text: string) => string): string {
  if (!verdictOf(view.debate)) return "";
  const ruling = decidingRuling(view.debate);
  return ruling ? show(messageText(view.debate, ruling)) : voteOutcome(inMarkdown(view));
}

/** With no ruling and no deciding votes, an override replaces nothing that could be shown. */
function overridesVerdict({ debate }: View): boolean {
  const { snapshot } = debate;
  const wasProposed = verdictOf(debate)?.type === "ruled" || methodOf(snapshot).seatsVote;
  return wasProposed && snapshot.outcome?.state !== "none" && ownWords(debate) !== undefined;
}

/** A moderator only words what the votes chose, so that is always said beside it. */
function votesBesideRuling(view: View): string {
  return votesCount(view) && decidingRuling(view.debate) ? voteOutcome(inMarkdown(view)) : "";
}

function verdictLink(view: View): string {
  const verdict = verdictOf(view.debate);
  const { readRuling, readVerdict } = view.words.terms;
  return verdict ? `${linkTo(view, verdict.type === "ruled" ? readRuling : readVerdict, verdict)}.` : "";
}

/** What this decision replaces, or would once it is made, and what has replaced it. */
export function succession(view: View): string {
  const { settings, outcome } = view.debate.snapshot;
  const { terms } = view.words;
  const decided = isDecided(view.debate.snapshot) && !outcome?.unofficial;
  const { supersedes, supersedesRecord: path } = settings;
  const shown = supersedes ? undefined : view.debate.precedents.find(({ challenged }) => challenged);
  const record = path && link(inline(view, path, 200), shown?.url);
  const earlier = joined(", ", supersedes !== undefined && `#${supersedes}`, record);
  return dotted(
    labelled(view, decided ? terms.supersedes : terms.wouldSupersede, (decided || !outcome?.final) && earlier),
    labelled(view, terms.supersededBy, outcome?.supersededBy !== undefined && `#${outcome.supersededBy}`),
  );
}

/** The last comment of a debate, for someone who reads no other. */
export function closing(view: View, settled: EventOf<"settled">): string {
  const { debate, words, room, now } = view;
  const { state, text, reason } = settled;
  const isVerdict = state === "confirmed" && !text;
  const findings = isVerdict ? supportingRuling(debate)?.findings : undefined;
  const excerpt = (whole: string): string => quote(shorten(whole, Math.min(IN_CLOSING, room.characters)));
  return paragraphs(
    heading(view, state),
    labelled(view, words.terms.question, inline(view, questionOf(debate), ON_BOARD)),
    section(words.terms.decision, isVerdict ? verdictText(view, excerpt) : text && excerpt(text)),
    isVerdict && votesBesideRuling(view),
    labelled(view, words.terms.why, reason && inlineWithPermalinks(view, reason)),
    findings && paragraphs(reasonList(view, findings), caveats(view, findings)),
    overridesVerdict(view) && section(words.terms.overridden, verdictText(view, excerpt)),
    concernList(view, ON_BOARD),
    sentences(whoSettled(view, settled, now), verdictLink(view)),
    succession(view),
    contradiction(view),
    state !== "none" &&
      !settled.byMaintainer &&
      debate.snapshot.settings.supersedes !== undefined &&
      words.outcome.supersedesNothing,
  );
}

/** The head of a concluded debate's board. */
export function outcomeSummary(view: View): string {
  const { debate, words } = view;
  const decision = decisionOf(debate);
  if (!decision) return "";
  const { state, text, reason } = decision;
  const { lastWord, filing } = debate;
  const verdict = verdictOf(debate);
  const ending = debate.transcript.findLast((entry) => entry.type === "ended");
  const excerpt = (whole: string): string => inline(view, whole, ON_BOARD);
  const ruling = supportingRuling(debate);
  const reasons = ruling && reasonList(view, ruling.findings, ON_BOARD);
  const doubts = ruling && caveats(view, ruling.findings, ON_BOARD);
  const stands = state !== "none" && !ownWords(debate);
  return paragraphs(
    heading(view, state),
    labelled(view, words.terms.decision, stands ? verdictText(view, excerpt) : text && inline(view, text)),
    labelled(view, words.terms.why, reason && inlineWithPermalinks(view, reason)),
    stands && votesBesideRuling(view),
    stands && reasons,
    ending && noticeText(inMarkdown(view), ending),
    verdict?.type === "tallied" && words.verdict.absences[verdict.absence],
    sentences(lastWord && whoSettled(view, lastWord, lastWord.at), verdictLink(view)),
    stands && doubts,
    overridesVerdict(view) && fold(words.terms.overridden, paragraphs(verdictText(view, excerpt), reasons, doubts)),
    labelled(view, words.terms.record, filing && "url" in filing && link(inline(view, filing.path, 200), filing.url)),
  );
}

export function filingNotice(view: View, { filing }: EventOf<"filed">, record: string | undefined): string {
  const { words, room } = view;
  const path = inline(view, filing.path, 200);
  if ("url" in filing) return `📄 ${words.outcome.filed(link(path, filing.url))}`;
  const why = words.outcome.notFiled[filing.because];
  if (filing.compareUrl) return sentences("📄", why, words.outcome.openByHand(link(path, filing.compareUrl)));
  // A record is long, and of no use in pieces: it is cut only as far as the comment demands.
  const shown = record && shorten(record, room.characters * 30);
  return paragraphs(
    sentences("📄", why, words.outcome.fileByHand(path)),
    fold(words.terms.record, shown && codeBlock("markdown", shown)),
  );
}

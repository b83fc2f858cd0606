import { type EntryOf, entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { MARKER_LINE } from "../../markdown/passage.ts";
import { quote } from "../../markdown/quote.ts";
import { anyOf, GUARD } from "../../markdown/quote-guards.ts";
import { shorten } from "../../text/clean.ts";
import { hearingRuling } from "../comments/hearing.ts";
import { argument } from "../comments/speech.ts";
import { fold, paragraphs, sentences } from "../markup.ts";
import { fit, VISIBLE_LIMIT, type View, viewOf } from "../view.ts";
import { relinked } from "./links.ts";
import { keyOf, markLine } from "./mark.ts";
import { proposalLine } from "./proposal.ts";
import { factsOfRuns } from "./runs.ts";

/** A hearing of a checkout, on its way to GitHub. */
export interface Publication {
  debate: IssueDebate;
  ruling: EntryOf<"ruled">;
  /** The repository's address. Undefined if it lacks some of what the hearing read. */
  home: string | undefined;
  proposes: boolean;
}

const RULING_LIMIT = 36_000;
const BACKGROUND_LENGTH = 4_000;

/** Where to break up what a bot would take for a command. Bots ignore Court's own comments, but this post is a person's. */
const COMMAND = anyOf(
  /(?<=(?<![\p{L}\p{N}/])\/)(?=court(?![\w/-]))/u, // Court's, anywhere in a line
  /(?<=(?:^|\n) {0,9}\/)(?=[a-z][\w-]*(?:\s|$))/, // any bot's, which may not know a code block
  /(?<=(?<![\w/])@)(?=[a-z][\w-]*(?![\w/-]))/, // a bot's name, even in code, but not a package's scope
  /(?<=^|\n)(?=[/\\] ?cou|court)/, // what Court answers as a mistyped command
  /(?<=Reply)(?= to this email)|(?<=You)(?= are receiving this)/, // these mark a reply by mail, whose end is dropped
  /(?<=\*\*\*@)(?=\*\*\*)|(?<=notifications@)(?=github)/,
);

function inert(markdown: string): string {
  return markdown.replace(new RegExp(MARKER_LINE, "gm"), "").replace(COMMAND, GUARD);
}

function publishedView({ debate, ruling, home }: Publication): View {
  return viewOf(relinked(debate, home), { now: ruling.at });
}

/** Cuts the argument's text, and then drops its runs, which are of no use in part. Empty if nothing fits. */
function argumentWithin(view: View, argued: EntryOf<"argued">, limit: number): string {
  const cut = { ...argued, source: undefined, text: shorten(argued.text, Math.max(1, Math.floor(limit / 3))) };
  for (const version of [{ ...cut, text: argued.text }, cut, { ...cut, runs: undefined }]) {
    const text = fit(limit, (room) => inert(argument({ ...view, room }, version)));
    if (text.length <= limit) return text;
  }
  return "";
}

function argumentsWithin(view: View, limit: number): string {
  const { publication } = view.words;
  const all = entriesOf(view.debate, "argued");
  const whole = paragraphs(...all.map((argued) => inert(argument(view, { ...argued, source: undefined }))));
  if (whole.length <= limit) return fold(publication.arguments, whole);
  const share = Math.floor(limit / all.length);
  const shortened = all.map((argued) => argumentWithin(view, argued, share));
  return fold(publication.arguments, paragraphs(`*${publication.shortened}*`, ...shortened));
}

/** The ruling, with its arguments folded, for a person to post. Nothing in it acts but the proposal at its end. */
export function rulingPost(publication: Publication): string {
  const { ruling, home, proposes } = publication;
  const view = publishedView(publication);
  const { debate, words } = view;
  const head = paragraphs(
    markLine({ key: keyOf(ruling), proposes, runs: factsOfRuns(debate) }),
    fit(RULING_LIMIT, (room) => inert(hearingRuling({ ...view, room }, ruling))),
    `*${sentences(words.publication.heldInCheckout, !home && words.publication.notOnGitHub)}*`,
    fold(words.terms.description, debate.description && inert(quote(shorten(debate.description, BACKGROUND_LENGTH)))),
  );
  // A proposal takes in every line below it, so it comes last.
  const proposal = proposes ? proposalLine(view, ruling) : "";
  return paragraphs(head, argumentsWithin(view, VISIBLE_LIMIT - head.length - proposal.length), proposal);
}

/** For a ruling that was published without its proposal. */
export function proposalPost(publication: Publication): string {
  const { ruling } = publication;
  return paragraphs(markLine({ key: keyOf(ruling), proposes: true }), proposalLine(publishedView(publication), ruling));
}

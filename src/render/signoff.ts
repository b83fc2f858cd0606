import type { EventOf, SignoffEvent } from "../debate/events.ts";
import type { Concern } from "../debate/state/debate.ts";
import { memberOf } from "../debate/state/debate.ts";
import { awaitedIds, canBeAccepted, concernsOf, finalAt, signoffOf, signoffRulesOf } from "../debate/state/signoff.ts";
import { quote } from "../markdown/quote.ts";
import { shorten } from "../text/clean.ts";
import { writeDuration } from "../text/durations.ts";
import { bullets, dotted, paragraphs, section, sentences, utc } from "./markup.ts";
import { boldName, boldProfile, mention, mentionOwner } from "./names.ts";
import { inlineWithPermalinks } from "./permalinks.ts";
import { decisionOf } from "./plain.ts";
import type { View } from "./view.ts";
import { inline, labelled, some } from "./view.ts";

/** As much of a decision as it takes to tell which it is. */
const NAMED = 200;

const ICONS: Record<Concern["answers"][number]["state"], string> = { open: "✋", resolved: "☑️", set_aside: "↪️" };

function answerText(view: View, { by, number, state, note }: EventOf<"concern_answered">, most?: number): string {
  const said = view.words.signoff.answered[state](boldProfile(view, by), number);
  return sentences(said, note && view.words.quoted(inline(view, note, most)));
}

/** What is proposed or decided, in one line. */
export function decisionLine(view: View): string {
  const { outcome, terms } = view.words;
  const { state, text } = decisionOf(view.debate) ?? {};
  const proposed = canBeAccepted(view.debate) ? outcome.states.proposed : outcome.undecided;
  return labelled(view, state === "proposed" ? proposed : terms.decision, text && inline(view, text, NAMED));
}

/** A later line of the same comment may have put something else up, which must not be named as approved. */
function approvalText(view: View, { by }: EventOf<"approved">): string {
  const stands = signoffOf(view.debate.snapshot).approvals.includes(by.id);
  return sentences(view.words.signoff.approves(boldProfile(view, by)), stands && decisionLine(view));
}

/** Each concern, and what became of it. */
export function concernList(view: View, most: number, only?: "open"): string {
  const { debate, words } = view;
  const concerns = concernsOf(debate).filter(({ state }) => !only || state === only);
  const lines = some(view, concerns, ({ number, by, text, state, answers }) =>
    sentences(
      ICONS[state],
      words.labelled(
        dotted(words.signoff.concern(number), inline(view, by.name)),
        words.quoted(inline(view, text, most)),
      ),
      ...answers.map((answer) => answerText(view, answer, most)),
    ),
  );
  return section(only ? words.signoff.openConcerns : words.signoff.concerns, bullets(lines));
}

/** Who has approved, who is awaited, and when it will be final. It mentions nobody. */
export function signoffLine(view: View): string {
  const { debate, words } = view;
  const { signoff } = words;
  const { snapshot } = debate;
  const { approvals, open } = signoffOf(snapshot);
  const { needed, deciders, waitSec } = signoffRulesOf(snapshot);
  const names = (ids: string[]): string[] => [...new Set(ids)].map((id) => boldName(view, id));
  const [missing, final] = [needed - approvals.length, finalAt(snapshot)];
  const unsigned = deciders.filter((id) => !approvals.includes(id));
  const text = sentences(
    signoff.approvals(approvals.length, needed, words.and(names(approvals))),
    missing > 0 && (deciders.length > 0 ? signoff.awaited(names(unsigned), missing) : signoff.anyMaintainer),
    open.length > 0 && signoff.heldUp(words.and(names(open.map(({ byId }) => byId)))),
    final === undefined
      ? waitSec > 0 && signoff.thenWait(writeDuration(waitSec))
      : signoff.finalAt(`**${utc(final, waitSec)}**`),
  );
  return labelled(view, signoff.title, text);
}

/** Those to notify that a decision waits for them. */
export function mentionAwaited(view: View): string {
  const { debate } = view;
  const mentions = awaitedIds(debate.snapshot).map((id) => mention(view, memberOf(debate, id)));
  return mentions.length > 0 ? view.words.and(mentions) : mentionOwner(view);
}

export function signoffEventText(view: View, event: SignoffEvent): string {
  const { signoff, terms } = view.words;
  const who = boldProfile(view, event.by);
  const excerpt = (text: string): string => quote(shorten(text, view.room.characters));
  switch (event.type) {
    case "proposed":
      return paragraphs(
        `✍️ ${(event.overrides ? signoff.proposesInstead : signoff.proposes)(who)}`,
        excerpt(event.text),
        labelled(view, terms.why, event.reason && inlineWithPermalinks(view, event.reason)),
      );
    case "approved":
      return `👍 ${approvalText(view, event)}`;
    case "unapproved":
      return `↩️ ${event.because ? signoff.approvalGone[event.because](who) : signoff.unapproves(who)}`;
    case "concern_raised":
      return paragraphs(
        `${ICONS.open} ${(event.review ? signoff.raisedInReview : signoff.raises)(who, event.number)}`,
        excerpt(event.text),
        signoff.howToResolve(event.number),
      );
    case "concern_answered":
      return sentences(
        ICONS[event.state],
        answerText(view, event),
        event.state === "open" && signoff.oneMore(event.number),
      );
  }
}

import { kindOf } from "../debate/actor.ts";
import { FORMATS, type FormatName, roundOf } from "../debate/formats.ts";
import { methodOf } from "../debate/methods/table.ts";
import { memberOf } from "../debate/state/debate.ts";
import { awaitsSignoff } from "../debate/state/signoff.ts";
import type { Slot } from "../debate/state/snapshot.ts";
import { allowanceSec, deadlineOf, holderOf } from "../debate/state/standing.ts";
import { codeBlock, paragraphs, sentences, utc } from "./markup.ts";
import { menu } from "./menu.ts";
import { inMarkdown, mention, mentionOwner, seatAndName } from "./names.ts";
import { voteOutcome } from "./notices.ts";
import { concernList, mentionAwaited, signoffLine } from "./signoff.ts";
import { entryAt, linkTo, type View } from "./view.ts";
import { tallyLine, votesCount } from "./votes.ts";

const BRIEF_CONCERN = 300;

/** The command reads these labels, so they are the same in every language. */
function rulingForm(format: FormatName): string {
  const { sides } = FORMATS[format];
  const table = sides?.map((side) => `${side.charAt(0).toUpperCase()}${side.slice(1)}: ARGUMENT | CONCESSION | RISK`);
  return [
    "/court rule\nDecision: …\nReasons:\n- …\n- …\n- …\nConfidence: High|Medium|Low\nDissent: …\nConditions: …",
    ...(sides && table ? [`Winner: ${sides.join("|")}|none`, ...table] : []),
  ].join("\n");
}

export function deadlineText({ debate, now }: View): string {
  const deadline = deadlineOf(debate.snapshot, now);
  return deadline === undefined ? "" : utc(deadline, allowanceSec(debate.snapshot));
}

export function roundTask({ debate, words }: View, round: number): string {
  return words.tasks[roundOf(debate.snapshot.settings.format, round).name];
}

function askToArgue(view: View, call: string, { answers }: Slot): string {
  const { turn } = view.words;
  const { settings, round } = view.debate.snapshot;
  const task =
    answers === undefined
      ? roundTask(view, round.number)
      : turn.answer(linkTo(view, turn.theQuestion, entryAt(view, answers)));
  return paragraphs(
    sentences(call, task, settings.wordCap !== undefined && turn.cap(settings.wordCap)),
    sentences(
      turn.howToArgue(`**${deadlineText(view)}**`),
      methodOf(view.debate.snapshot).asksSupport && turn.howToVote,
      settings.style === "full" && turn.howToAside,
    ),
  );
}

function askPerson(view: View, call: string): string {
  const { turn, summaryTasks } = view.words;
  const { step, settings, round } = view.debate.snapshot;
  if (step.kind === "turn") return askToArgue(view, call, step);
  const deadline = `**${deadlineText(view)}**`;
  if (step.kind === "verdict") {
    const how = sentences(call, turn.howToRule(deadline), FORMATS[settings.format].sides && turn.howToFillSides);
    const voted = votesCount(view) && turn.votesHaveDecided(voteOutcome(inMarkdown(view)));
    return paragraphs(how, voted, codeBlock("text", rulingForm(settings.format)));
  }
  const tasks: readonly string[] = summaryTasks[settings.format];
  return paragraphs(sentences(call, tasks[round.number - 1] ?? tasks.at(-1)), turn.howToSum(deadline));
}

export function nextUp(view: View, id: string): string {
  const { turn } = view.words;
  const { step } = view.debate.snapshot;
  if (step.kind === "framing") return view.words.hearing.framing;
  const next = step.kind === "turn" ? turn.next : step.kind === "summary" ? turn.nextSummary : turn.nextRuling;
  return next(seatAndName(view, id));
}

function askDeciders(view: View, reminding: boolean): string {
  const { signoff } = view.words;
  const call = reminding ? `⏰ ${signoff.reminder(mentionAwaited(view))}` : signoff.call(mentionAwaited(view));
  return menu(view, paragraphs(call, concernList(view, BRIEF_CONCERN, "open"), signoffLine(view)));
}

function request(view: View, reminding: boolean): string {
  const { debate, words } = view;
  const { step, held, round, outcome, settings } = debate.snapshot;
  if (awaitsSignoff(debate.snapshot)) return askDeciders(view, reminding);
  if (outcome) return outcome.final ? "" : menu(view, words.menu.afterVerdict(mentionOwner(view)));
  if (held) return held === "paused" ? `⏸️ ${words.turn.paused}` : words.turn.retryOrSkip(mentionOwner(view));
  if (step.kind === "preparing") return words.turn.preparing(`**${deadlineText(view)}**`);
  if (step.kind === "menu") return menu(view, words.menu.afterRound(mentionOwner(view), round.number));
  const holder = holderOf(debate.snapshot);
  if (!holder) return step.kind === "verdict" ? words.turn.nextFromRecord : "";
  if (kindOf(holder) !== "person") {
    // Agents and house models get their task elsewhere.
    const deadline = settings.style === "full" && deadlineText(view);
    return sentences(nextUp(view, holder), deadline && words.turn.due(deadline));
  }
  const who = mention(view, memberOf(debate, holder));
  return askPerson(view, reminding ? `⏰ ${words.turn.reminder(who)}` : words.turn.yours(who));
}

/** Says who must act now and how, and mentions them if they are a person. */
export function handOff(view: View, reminding: boolean): string {
  return paragraphs(!view.debate.snapshot.outcome && tallyLine(view), request(view, reminding));
}

import { kindOf } from "../../debate/actor.ts";
import type { EventOf } from "../../debate/events.ts";
import { advocateNumberOf } from "../../debate/personas.ts";
import { unarguedSeats } from "../../debate/rules/flow.ts";
import type { Findings } from "../../debate/ruling.ts";
import { soleModelOf } from "../../debate/state/conduct.ts";
import { entriesOf, questionOf } from "../../debate/state/debate.ts";
import { withHeadline } from "../../markdown/quote-additions.ts";
import { commitJudged, readingLine } from "../evidence.ts";
import { confidenceLine, contestNote, reasonList, textList, unknowns } from "../findings.ts";
import { bullets, dotted, joined, paragraphs, section, sentences } from "../markup.ts";
import { authorKind, mentionOwner, nameOf, optionOf } from "../names.ts";
import type { View } from "../view.ts";
import { inline, labelled, some, whole } from "../view.ts";
import { bearingLine } from "./answering-back.ts";
import { howChecked, readingList, tokensSpent } from "./judging.ts";

/** The options and what the decision turns on, as the board and the framing's own comment show them. */
export function framingLists(view: View): string {
  const { debate, words } = view;
  const unargued = unarguedSeats(debate.snapshot);
  const options = debate.snapshot.seats.map(({ id }, index) => {
    const holder =
      !advocateNumberOf(id) && sentences(nameOf(view, id), authorKind(view, id) && `(${authorKind(view, id)})`);
    return `${index + 1}. ${dotted(optionOf(view, id), holder, unargued.includes(id) && `*${words.hearing.unargued}*`)}`;
  });
  return paragraphs(
    section(words.hearing.options, options.join("\n")),
    textList(view, words.hearing.turnsOn, debate.framing?.turnsOn),
  );
}

export function framingText(view: View, { framing }: EventOf<"framed">): string {
  const { hearing } = view.words;
  const waits = view.debate.snapshot.step.kind === "joining";
  return paragraphs(
    labelled(view, hearing.framed, inline(view, framing.question)),
    framingLists(view),
    waits && hearing.howToGoOn(mentionOwner(view)),
    readingLine(view, framing),
  );
}

/** A list, not a table, so that it can be read on a phone. */
function forAndAgainst(view: View, { sides = [], winnerId }: Findings): string {
  const { hearing } = view.words;
  const items = some(view, sides, ({ seatId, mainArgument, risk }) => {
    const points = [
      labelled(view, hearing.inFavour, inline(view, mainArgument)),
      labelled(view, hearing.against, inline(view, risk)),
    ];
    return joined(
      "\n  - ",
      sentences(`**${optionOf(view, seatId)}**`, seatId === winnerId && `★ ${hearing.followed}`),
      ...points,
    );
  });
  return section(hearing.options, bullets(items));
}

function whoUsedWhich(view: View, findings: Findings): string {
  const { debate, words } = view;
  const sole = soleModelOf(debate, findings);
  if (sole) return words.hearing.oneModel(inline(view, sole, 100));
  const used = debate.snapshot.seats.flatMap(({ id }) => {
    const model = entriesOf(debate, "argued").findLast(({ speakerId }) => speakerId === id)?.model;
    return model ? `${inline(view, model, 100)} (${optionOf(view, id, 60)})` : [];
  });
  return used.length > 0 ? words.hearing.arguedBy(words.and(used)) : "";
}

/** What follows a hearing's decision wherever it is shown: how sure it is, why, and what is not known. */
export function rulingBody(view: View, findings: Findings, most?: number): string {
  return paragraphs(
    readingList(view, findings.method?.readings),
    confidenceLine(view, findings),
    contestNote(view),
    reasonList(view, findings, most),
    unknowns(view, findings, most),
  );
}

/** For someone who reads no other comment: what to do, why, how sure it is, and what speaks against it. */
export function hearingRuling(view: View, { speakerId, text, findings }: EventOf<"ruled">): string {
  const { debate, words } = view;
  const { terms, verdict, hearing } = words;
  const { method, dissent, conditions, wouldChange } = findings;
  const checked = sentences(
    whoUsedWhich(view, findings),
    howChecked(view, method),
    commitJudged(view),
    tokensSpent(view),
  );
  return paragraphs(
    `#### ⚖️ ${dotted(terms.ruling, method?.readings && verdict.tooClose, kindOf(speakerId) !== "house" && nameOf(view, speakerId))}`,
    bearingLine(view, findings),
    inline(view, questionOf(debate), 300),
    withHeadline(whole(view, "text", text)),
    rulingBody(view, findings),
    labelled(view, terms.dissent, dissent && inline(view, dissent)),
    labelled(view, terms.conditions, conditions && inline(view, conditions)),
    labelled(view, hearing.wouldChange, wouldChange && inline(view, wouldChange)),
    textList(view, hearing.nextSteps, findings.nextSteps),
    forAndAgainst(view, findings),
    labelled(view, terms.checked, checked),
  );
}

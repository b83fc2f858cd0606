import type { EventOf } from "../../debate/events.ts";
import type { Findings, Judging } from "../../debate/ruling.ts";
import { entriesOf } from "../../debate/state/debate.ts";
import { commitJudged } from "../evidence.ts";
import { caveats, pointLists, textList } from "../findings.ts";
import { argumentMap } from "../map.ts";
import { bullets, codeBlock, dotted, fold, paragraphs, section, sentences, table } from "../markup.ts";
import { authorKind, boldName, inMarkdown, nameOf, seatAndName, seatTitle } from "../names.ts";
import { voteOutcome } from "../notices.ts";
import { inline, labelled, linkTo, some, type View, whole } from "../view.ts";
import { votesCount, voteTable } from "../votes.ts";

function readingList(view: View, readings: Judging["readings"]): string {
  if (!readings) return "";
  const { verdict, labelled: label } = view.words;
  const lines = some(view, readings, ({ winnerId, text }) =>
    label(winnerId ? verdict.favours(nameOf(view, winnerId)) : verdict.favoursNobody, inline(view, text)),
  );
  return paragraphs(verdict.readings, bullets(lines));
}

function outcomeLine(view: View, { winnerId, consensus }: Findings): string {
  const { words } = view;
  if (votesCount(view)) return voteOutcome(inMarkdown(view));
  return paragraphs(
    consensus && `🤝 ${words.turn.consensus}`,
    labelled(view, words.terms.winner, winnerId && dotted(seatTitle(view, winnerId), nameOf(view, winnerId))),
  );
}

function tokensSpent({ debate, words }: View): string {
  return debate.snapshot.tokens > 0 ? words.verdict.tokens(debate.snapshot.tokens) : "";
}

function howChecked(view: View, method: Judging | undefined): string {
  const { verdict, and } = view.words;
  const votes = votesCount(view) && verdict.votesDecide;
  if (!method) return votes || verdict.unchecked;
  const models = and(method.models.map((model) => inline(view, model, 100)));
  return sentences(
    votes,
    verdict.judged(models, method.passes),
    method.passes > 1 && !method.readings && verdict.agreeing(method.agreeing, method.passes),
    verdict.quotesChecked(method.dropped),
    method.shortened && verdict.shortened,
  );
}

function sidesTable(view: View, { sides = [] }: Findings): string {
  const { terms } = view.words;
  const rows = sides
    .slice(0, view.room.items)
    .map(({ seatId, mainArgument, concession, risk }) => [
      seatAndName(view, seatId),
      ...[mainArgument, concession, risk].map((text) => inline(view, text)),
    ]);
  return table([terms.who, terms.mainArgument, terms.concession, terms.risk], rows);
}

function foldedMap({ debate, words, room }: View): string {
  const map = room.extras && argumentMap(debate);
  return fold(words.terms.map, map && codeBlock("mermaid", map));
}

export function ruling(view: View, { speakerId, text, findings }: EventOf<"ruled">): string {
  const { terms, verdict } = view.words;
  const readings = findings.method?.readings;
  return paragraphs(
    `## ${dotted(terms.ruling, readings && verdict.tooClose)}`,
    dotted(seatAndName(view, speakerId), authorKind(view, speakerId)),
    !readings && `**${terms.decision}**`,
    whole(view, "text", text),
    outcomeLine(view, findings),
    readingList(view, readings),
    textList(view, terms.reasons, findings.reasons),
    caveats(view, findings),
    labelled(view, terms.checked, sentences(howChecked(view, findings.method), commitJudged(view), tokensSpent(view))),
    sidesTable(view, findings),
    voteTable(view),
    pointLists(view, findings),
    foldedMap(view),
  );
}

function lastWords(view: View): string {
  const { debate, words } = view;
  const lines = debate.snapshot.seats.map(({ id }) => {
    const last = entriesOf(debate, "argued").findLast((entry) => entry.speakerId === id);
    return last && dotted(boldName(view, id), linkTo(view, words.round(last.round), last));
  });
  return section(words.terms.lastWords, bullets(lines));
}

export function verdictFromRecord(view: View, { absence, consensus }: EventOf<"tallied">): string {
  const { terms, verdict, turn } = view.words;
  return paragraphs(
    `## ${terms.fromRecord}`,
    sentences(consensus && !votesCount(view) && turn.consensus, voteOutcome(inMarkdown(view))),
    sentences(verdict.absences[absence], commitJudged(view), tokensSpent(view)),
    voteTable(view),
    lastWords(view),
    foldedMap(view),
  );
}

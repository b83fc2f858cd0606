import type { EventOf } from "../../debate/events.ts";
import { type Format, formatOf } from "../../debate/formats.ts";
import { decidingRuling } from "../../debate/methods/ruling-weight.ts";
import type { Findings } from "../../debate/ruling.ts";
import { entriesOf } from "../../debate/state/debate.ts";
import { commitJudged } from "../evidence.ts";
import { caveats, pointLists, reasonList } from "../findings.ts";
import { argumentMap } from "../map.ts";
import { bullets, codeBlock, dotted, paragraphs, section, sentences, table } from "../markup.ts";
import { authorKind, boldName, inMarkdown, nameOf, seatAndName, seatTitle } from "../names.ts";
import { unheard, voteOutcome } from "../notices.ts";
import { inline, labelled, linkTo, type View, whole } from "../view.ts";
import { votesCount, voteTable } from "../votes.ts";
import { hearingRuling } from "./hearing.ts";
import { howChecked, readingList, tokensSpent } from "./judging.ts";

function outcomeLine(view: View, { winnerId, consensus }: Findings): string {
  const { words } = view;
  if (votesCount(view)) return voteOutcome(inMarkdown(view));
  return paragraphs(
    consensus && `🤝 ${words.turn.consensus}`,
    labelled(view, words.terms.winner, winnerId && dotted(seatTitle(view, winnerId), nameOf(view, winnerId))),
    unheard(inMarkdown(view)),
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

/** Unfolded, since Mermaid can draw nothing inside a closed fold. */
function drawnMap({ debate, words, room }: View): string {
  const map = room.extras && argumentMap(debate);
  return section(words.terms.map, map && codeBlock("mermaid", map));
}

function debateRuling(view: View, { speakerId, text, findings }: EventOf<"ruled">): string {
  const { terms, verdict } = view.words;
  const readings = findings.method?.readings;
  const isComment = votesCount(view) && !decidingRuling(view.debate);
  return paragraphs(
    `## ${dotted(terms.ruling, readings && verdict.tooClose)}`,
    dotted(seatAndName(view, speakerId), authorKind(view, speakerId)),
    isComment && section(terms.decision, voteOutcome(inMarkdown(view))),
    isComment ? verdict.onlyComments : !readings && `**${terms.decision}**`,
    whole(view, "text", text),
    !isComment && outcomeLine(view, findings),
    readingList(view, readings),
    reasonList(view, findings),
    caveats(view, findings),
    labelled(view, terms.checked, sentences(howChecked(view, findings.method), commitJudged(view), tokensSpent(view))),
    sidesTable(view, findings),
    voteTable(view),
    pointLists(view, { ...findings, unresolved: [] }),
    drawnMap(view),
  );
}

const RULINGS: Record<Format["verdictKind"], (view: View, ruled: EventOf<"ruled">) => string> = {
  plain: debateRuling,
  sides: debateRuling,
  options: hearingRuling,
};

export function ruling(view: View, ruled: EventOf<"ruled">): string {
  return RULINGS[formatOf(view.debate.snapshot).verdictKind](view, ruled);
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
    drawnMap(view),
  );
}

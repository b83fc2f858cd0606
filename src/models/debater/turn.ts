import { roundOf } from "../../debate/formats.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { methodOf } from "../../debate/methods/table.ts";
import type { MoveOf } from "../../debate/moves.ts";
import { type Debate, entriesOf, memberOf } from "../../debate/state/debate.ts";
import { findSeat, seatNumberOf } from "../../debate/state/seats.ts";
import { countCharacters, countWords } from "../../text/clean.ts";
import type { Attempt } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import {
  asWritten,
  background,
  citedBy,
  contentOf,
  type Dossier,
  type DossierMessage,
  fitPrompt,
  questionAt,
  surroundings,
} from "../dossier.ts";
import { filesRead, investigate, type LookupOffer } from "../investigate.ts";
import type { Prompt } from "../prompt.ts";
import { tidy, trimTo } from "../prose.ts";
import { answerReader } from "./answer-reader.ts";
import { debaterPrompt, type TurnAnswer, turnAnswer } from "./prompt.ts";

export type HouseTurn = MoveOf<"argue"> & { model: string; read: string[] };

function dossierFor(assignment: Assignment, blind: boolean): Dossier {
  const { debate, exhibits, member, caller } = assignment;
  const { snapshot } = debate;
  const { step, seats, votes } = snapshot;
  const numberOf = (id: string): string => String(seatNumberOf(snapshot, id));
  const messages = debate.transcript.flatMap((entry): DossierMessage[] => {
    if (entry.type !== "argued" && entry.type !== "summarised") return [];
    if (!entry.text || (blind && entry.round === snapshot.round.number && entry.speakerId !== member.id)) return [];
    const place = { id: entry.seq, round: entry.round };
    if (entry.type === "argued") {
      const backed = methodOf(snapshot).backingIn(entry);
      return [
        {
          ...place,
          seat: numberOf(entry.speakerId),
          backs: backed && numberOf(backed),
          ...contentOf(debate, entry, asWritten),
        },
      ];
    }
    const open = entry.findings.unresolved.map((question) => `Open: ${question}`);
    return [{ ...place, seat: "moderator", text: [entry.text, ...open].join("\n") }];
  });
  const shown = entriesOf(debate, "argued").filter(({ seq }) => messages.some(({ id }) => id === seq));
  return {
    ...background(debate, exhibits, asWritten),
    turns_on: debate.framing?.turnsOn,
    ...surroundings(assignment, caller.promptRoom),
    seats: seats.map(({ id, side }) => {
      const { name, stance } = memberOf(debate, id);
      const vote = methodOf(snapshot).seatsVote && !blind ? votes[id] : undefined;
      return { seat: numberOf(id), name, side, stance, backs: vote && numberOf(vote) };
    }),
    messages,
    cited: citedBy(shown, assignment.cited).map(({ cited, text }) => ({ cited, content: text })),
    cross_examination: step.kind === "turn" ? questionAt(debate, step.answers) : undefined,
  };
}

function readTurn({ value: answer, complaint }: Attempt<TurnAnswer>, debate: Debate): Attempt<MoveOf<"argue">> {
  if (!answer) return { complaint };
  const { wordCap = Number.POSITIVE_INFINITY } = debate.snapshot.settings;
  const text = tidy(answer.argument);
  const words = countWords(text);
  if (words === 0) return { complaint: "It held no argument." };

  const seat = findSeat(debate, "support", (answer.support ?? "").trim().replace(/^seat\s+/i, ""));
  const support = typeof seat === "string" ? seat : undefined;
  const complaints = [
    words > wordCap && `It had ${words} words, and the limit is ${wordCap}.`,
    countCharacters(text) > CHARACTERS.argument && `It had more than ${CHARACTERS.argument} characters.`,
    methodOf(debate.snapshot).seatsVote && !support && 'It named no seat in "support".',
  ];
  return {
    value: { type: "argue", text: trimTo(text, CHARACTERS.argument, wordCap), support },
    complaint: complaints.filter(Boolean).join(" "),
  };
}

export async function takeTurn(assignment: Assignment): Promise<HouseTurn> {
  const { debate, member: me, model, investigator } = assignment;
  const offered = investigator?.offered;
  const { snapshot } = debate;
  const blind =
    roundOf(snapshot.settings.format, snapshot.round.number).blind &&
    snapshot.step.kind === "turn" &&
    snapshot.step.answers === undefined;
  const dossier = dossierFor(assignment, blind);
  const write = (offer?: LookupOffer): Prompt =>
    fitPrompt(dossier, (fitted) => debaterPrompt({ snapshot, me, blind, offer, offered }, fitted), assignment).prompt;
  const answerIn = answerReader(turnAnswer(snapshot));
  const move = await investigate(assignment, write, (reply, asksToLook) =>
    readTurn(answerIn(reply, asksToLook), debate),
  );
  return { ...move, model, read: filesRead(assignment, move.text) };
}

import type { EventOf } from "../debate/events.ts";
import { methodOf } from "../debate/methods/table.ts";
import { tally } from "../debate/methods/tally.ts";
import { type IssueDebate, memberOf } from "../debate/state/debate.ts";
import type { Catalogue } from "./languages/en.ts";
import { joined, sentences } from "./markup.ts";

/** These sentences appear both in comments and as plain text, which differ only in how outside text is shown. */
export interface Telling {
  debate: IssueDebate;
  words: Catalogue;
  name(id: string): string;
  show(text: string): string;
}

export type Notice = EventOf<"skipped" | "retracted" | "model_failed" | "ended" | "undone">;

function failureText(
  { words, name, show }: Telling,
  failed: Pick<EventOf<"model_failed">, "actorId" | "failure" | "retryAfterSec">,
): string {
  const { actorId, failure, retryAfterSec } = failed;
  const fixes: Partial<Record<typeof failure.reason, string>> = words.notices.fixes;
  const facts = joined(", ", failure.model, failure.detail);
  const why = sentences(words.notices.failures[failure.reason], facts && `(${show(facts)})`);
  const again = retryAfterSec ? words.notices.triesAgain(retryAfterSec) : undefined;
  return sentences(words.notices.modelFailed(name(actorId), why), fixes[failure.reason], again);
}

export function noticeText(telling: Telling, notice: Notice | EventOf<"answer_failed">): string {
  const { notices } = telling.words;
  switch (notice.type) {
    case "skipped":
      return (notice.reason === "deadline" ? notices.late : notices.skipped)(telling.name(notice.actorId));
    case "retracted":
      return notices.retracted(telling.name(notice.actorId));
    case "model_failed":
      return failureText(telling, notice);
    case "answer_failed":
      return sentences(
        failureText(telling, { ...notice, actorId: notice.moderator.id }),
        telling.words.answering.askAgain,
      );
    case "ended":
      return sentences(
        notice.needs && telling.words.hearing.needs(telling.show(notice.needs)),
        notices.ended[notice.reason],
      );
    case "undone":
      return notice.concludes ? notices.endingDeleted : notices.undone;
  }
}

/** The seats that never spoke. An outcome that did not name them would read as theirs too. */
export function unheard({ debate: { snapshot }, words, name }: Telling): string {
  const silent = snapshot.seats.filter(({ id }) => !snapshot.votes[id]);
  return silent.length > 0 ? words.verdict.unheard(words.and(silent.map(({ id }) => name(id)))) : "";
}

export function voteOutcome(telling: Telling): string {
  return sentences(voteResult(telling), unheard(telling));
}

/** What the votes decide. The stance comes first, since that is what was chosen. */
function voteResult({ debate, words, name, show }: Telling): string {
  const { votes, standings, unanimous, winnerId } = tally(debate.snapshot);
  const most = standings[0]?.count;
  if (!methodOf(debate.snapshot).seatsVote || !most) return words.verdict.undecided;
  if (!winnerId) {
    const tied = standings.filter(({ count }) => count === most);
    return words.verdict.tie(words.and(tied.map(({ seatId }) => name(seatId))));
  }
  const { stance } = memberOf(debate, winnerId);
  const winner = name(winnerId);
  return sentences(
    stance && `${words.quoted(show(stance))}${/[.!?…]$/.test(stance) ? "" : "."}`,
    unanimous ? words.verdict.unanimous(winner) : words.verdict.leads(winner, most, votes.length),
  );
}

import { methodOf } from "../debate/methods/table.ts";
import { tally } from "../debate/methods/tally.ts";
import { entriesOf } from "../debate/state/debate.ts";
import { dotted, table } from "./markup.ts";
import { nameOf } from "./names.ts";
import { labelled, linkTo, type View } from "./view.ts";

export function votesCount({ debate }: View): boolean {
  return methodOf(debate.snapshot).seatsVote;
}

export function tallyLine(view: View): string {
  if (!votesCount(view)) return "";
  const { standings } = tally(view.debate.snapshot);
  const counts = standings.map(({ seatId, count }) => `${nameOf(view, seatId)} (${count})`);
  return labelled(view, view.words.terms.tally, dotted(...counts));
}

/** Each seat's first and last vote, linked to the argument that cast it. */
export function voteTable(view: View): string {
  if (!votesCount(view)) return "";
  const { debate, words, room } = view;
  const rows = tally(debate.snapshot).votes.map(({ voterId, supportsId }) => {
    const spoken = entriesOf(debate, "argued").filter((entry) => entry.speakerId === voterId);
    const [first] = spoken;
    const vote = (id: string, entry: typeof first): string =>
      linkTo(view, nameOf(view, id), room.extras ? entry : undefined);
    return [
      nameOf(view, voterId),
      first ? vote(first.supportId ?? voterId, first) : "",
      vote(supportsId, spoken.at(-1)),
    ];
  });
  return table([words.terms.who, words.terms.firstVote, words.terms.lastVote], rows);
}

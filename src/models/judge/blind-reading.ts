import { methodOf } from "../../debate/methods/table.ts";
import { type Debate, type EntryOf, entriesOf, memberOf } from "../../debate/state/debate.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import type { Assignment } from "../assignment.ts";
import { background, citedBy, contentOf, type Dossier } from "../dossier.ts";
import { Mask } from "./anonymity.ts";

const ORDERS = ["forward", "swapped"] as const;
export type Order = (typeof ORDERS)[number];

type Argument = EntryOf<"argued">;

export interface JudgeBrief {
  snapshot: Snapshot;
  voice?: string;
  expertise?: string;
}

/** A debate as the moderator sees it in one pass. Earlier summaries stay out: each carries one order's bias. */
export interface BlindReading {
  mask: Mask;
  /** The seats that have said something, in reading order. */
  speakers: string[];
  /** In reading order. The model knows each by its place here, from 1, since `seq` would tell the true order. */
  messages: Argument[];
  dossier: Dossier;
  brief: JudgeBrief;
}

/** Reversed, and with nobody left in the middle: no seat keeps its place or its letter. */
function swapped(ids: string[]): string[] {
  const reversed = ids.toReversed();
  if (ids.length % 2 === 0) return reversed;
  const middle = (ids.length - 1) / 2;
  return reversed.toSpliced(middle, 2, ...reversed.slice(middle, middle + 2).reverse());
}

function byRound(messages: Argument[], speakers: string[]): Argument[] {
  return bySeat(messages, speakers).sort((a, b) => a.round - b.round);
}

function bySeat(messages: Argument[], speakers: string[]): Argument[] {
  return speakers.flatMap((id) => messages.filter((message) => message.speakerId === id));
}

function arrange(debate: Debate, order: Order): Pick<BlindReading, "speakers" | "messages"> {
  const all = entriesOf(debate, "argued").filter((entry) => entry.text);
  const forward = debate.snapshot.seats.map(({ id }) => id).filter((id) => all.some((each) => each.speakerId === id));
  // After a missed turn, one seat could be read first or last in both orders. Seat by seat, none can.
  const roundsAreEven = [forward, swapped(forward)].every((ids) => {
    const read = byRound(all, ids);
    return read[0]?.speakerId === ids[0] && read.at(-1)?.speakerId === ids.at(-1);
  });
  const speakers = order === "forward" ? forward : swapped(forward);
  return { speakers, messages: (roundsAreEven ? byRound : bySeat)(all, speakers) };
}

export function readBlind({ debate, exhibits, member, cited, commenters }: Assignment, order: Order): BlindReading {
  const { snapshot } = debate;
  const { speakers, messages } = arrange(debate, order);
  const mask = new Mask(debate, [...new Set([...speakers, ...snapshot.seats.map(({ id }) => id)])], commenters);
  const hide = (text: string): string => mask.hide(text);
  const hideInProse = (text: string): string => mask.hideInProse(text);
  const dossier: Dossier = {
    ...background(debate, exhibits, hide),
    description: hideInProse(debate.description) || undefined,
    seats: mask.order.map((id) => {
      const { stance } = memberOf(debate, id);
      const vote = methodOf(snapshot).seatsVote ? snapshot.votes[id] : undefined;
      return { seat: mask.letterOf(id), stance: stance && hide(stance), backs: vote && mask.letterOf(vote) };
    }),
    messages: messages.map((entry, index) => {
      const backed = methodOf(snapshot).backingIn(entry);
      return {
        id: index + 1,
        round: entry.round,
        seat: mask.letterOf(entry.speakerId),
        backs: backed && mask.letterOf(backed),
        ...contentOf(debate, entry, hideInProse),
      };
    }),
    cited: citedBy(messages, cited).map(({ cited: name, text, writeAccess }) => ({
      cited: hide(name),
      by_someone_with_write_access: writeAccess,
      content: /^(#|comment )\d+$/.test(name) ? hideInProse(text) : hide(text),
    })),
  };
  const { persona, expertise } = member;
  const brief = { snapshot, voice: persona && hide(persona), expertise: expertise && hide(expertise) };
  return { mask, speakers, messages, dossier, brief };
}

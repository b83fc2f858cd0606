import type { DebateEvent, EventOf } from "../debate/events.ts";
import { emptyHistory, narrate, startClock } from "../debate/evolve.ts";
import { mapTexts } from "../debate/runs.ts";
import type { Debate, Gap, History, Origin } from "../debate/state/debate.ts";
import { digestOf } from "../markdown/hidden-line.ts";
import { readPassages } from "../markdown/passage.ts";
import { cleanText } from "../text/clean.ts";
import type { Link, Post } from "./chain.ts";

export interface Thread {
  /** Stands in for the question if the opening record is gone. */
  title: string;
  createdAt: number;
  posts: Post[];
  /** The argument in a person's comment. */
  argumentIn(body: string): string;
}

type PlacedEvent = [DebateEvent, Origin];

// Each read rebuilds the whole debate, so what was parsed from an unchanged comment is cached.
const parsedEvents = new WeakMap<Post, PlacedEvent[]>();
const parsedArguments = new WeakMap<Post, { digest: string; text: string }>();

export function isEdited({ record, prose }: Link): boolean {
  return digestOf(prose) !== record.digest;
}

/** A record's events, with their long texts put back from the comment as it stands now. */
function eventsOf(link: Link, title: string): PlacedEvent[] {
  const known = parsedEvents.get(link.post);
  if (known) return known;
  const origin = { commentId: link.post.id, at: link.post.createdAt };
  const passages = readPassages(link.prose);
  const text = (name: string): string => cleanText(passages.get(name) ?? "");
  const events = link.record.events.map((event): PlacedEvent => {
    if (event.type === "opened") {
      return [{ ...event, question: text("question") || title, description: text("description") }, origin];
    }
    if (event.type === "answer_failed") return [{ ...event, question: text("question") }, origin];
    if (!("speakerId" in event)) return [event, origin];
    const runs = "runs" in event && event.runs?.map((run) => mapTexts(run, (name) => passages.get(name) ?? ""));
    return [
      {
        ...event,
        text: text("text"),
        ...(runs && { runs }),
        ...(event.type === "answered" && { question: text("question") }),
      },
      isEdited(link) ? { ...origin, mark: "edited" } : origin,
    ];
  });
  parsedEvents.set(link.post, events);
  return events;
}

function fromSource(event: EventOf<"argued">, origin: Origin, thread: Thread): PlacedEvent {
  if (!event.source) return [event, origin];
  const { commentId, digest } = event.source;
  const renumbered = commentId < (thread.posts[1]?.id ?? 0);
  const post = thread.posts.find(({ id, body }) => (renumbered ? digestOf(body) === digest : id === commentId));
  if (!post) {
    return [
      { ...event, text: "" },
      { ...origin, mark: "deleted" },
    ];
  }
  const now = parsedArguments.get(post) ?? { digest: digestOf(post.body), text: thread.argumentIn(post.body) };
  parsedArguments.set(post, now);
  return [
    { ...event, text: now.text, source: { commentId: post.id, digest } },
    { ...origin, at: post.createdAt, mark: now.digest === digest ? undefined : "edited" },
  ];
}

/** Messages are numbered without holes, so a hole is a deleted record. An `undone` event already tells of its own hole. */
function markGap(history: History, upToSeq: number, round: number, { commentId, at }: Origin): History {
  const last = history.transcript.at(-1);
  const seq = last ? last.seq + (last.type === "gap" ? last.missing : 1) : 1;
  if (upToSeq < seq) return history;
  const gap: Gap = { type: "gap", seq, round, missing: upToSeq - seq + 1, commentId, at };
  return { ...history, transcript: [...history.transcript, gap] };
}

/** The debate that a chain holds. The rules are not run again: the last snapshot is the state. */
export function rebuild(links: Link[], thread: Thread): Debate | undefined {
  const head = links.at(-1);
  if (!head?.record.snapshot) return undefined;
  let history = emptyHistory(thread.title, thread.createdAt);
  for (const link of links) {
    for (const stored of eventsOf(link, thread.title)) {
      const [event, origin] = stored[0].type === "argued" ? fromSource(stored[0], stored[1], thread) : stored;
      if ("seq" in event && event.type !== "undone") history = markGap(history, event.seq - 1, event.round, origin);
      history = narrate(history, event, origin);
    }
  }
  const { snapshot } = head.record;
  const origin = { commentId: head.post.id, at: head.post.createdAt };
  return {
    ...markGap(history, snapshot.lastSeq, snapshot.round.number, origin),
    snapshot: startClock(snapshot, origin),
  };
}

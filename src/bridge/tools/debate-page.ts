import { z } from "zod";
import type { DebateApi } from "../../api/debate-api.ts";
import { Failure } from "../../api/failures.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Passes } from "../call.ts";
import { debateView, discussionView, messagesAfter } from "../views/debate.ts";
import { DebateView, DiscussionView, MessageView } from "../views/shapes.ts";
import { excerpt, excerpts, fitting, leastRoomFor, partOf, roomBeside } from "./paging.ts";

export const DebatePage = z.object({
  debate: DebateView,
  messages: z.array(MessageView),
  has_more: z.boolean(),
  next_after_seq: z.int().optional(),
  next_offset: z.int().optional().describe("The description goes on: pass this as offset."),
  discussion: DiscussionView.optional(),
});
type DebatePage = z.infer<typeof DebatePage>;

/** Of what is free on a page. */
const DISCUSSION_SHARE = 0.8;
/** However large the rest is, what was asked for gets this many bytes, so that each page moves the reader on. */
const LEAST_ROOM = 2_000;

export function briefView(debate: IssueDebate): DebateView {
  return { ...debateView(debate), description: undefined, precedents: undefined };
}

export async function withExhibits(
  api: DebateApi,
  debate: IssueDebate,
  view: DebateView,
  room: number,
): Promise<DebateView> {
  return view.exhibits ? { ...view, exhibits: excerpts(await api.exhibits(debate), room) } : view;
}

export async function discussionFor(
  { api, identify }: Passes["reader"],
  debate: IssueDebate,
  bytes = Number.POSITIVE_INFINITY,
): Promise<DiscussionView> {
  const reader = await identify().catch(() => undefined);
  return discussionView(await api.discussion(debate, reader?.id, bytes));
}

export async function exhibitPage(
  api: DebateApi,
  debate: IssueDebate,
  { number, offset }: { number: number; offset?: number },
  pageBytes?: number,
): Promise<DebatePage> {
  const exhibit = (await api.exhibits(debate))[number - 1];
  if (!exhibit) {
    const count = debate.exhibits.length;
    throw new Failure(
      "invalid",
      `There is no exhibit ${number}: the debate has ${count}. Leave exhibit out to list them.`,
    );
  }
  const view = briefView(debate);
  const room = Math.max(roomBeside(view, pageBytes), LEAST_ROOM);
  return { debate: { ...view, exhibits: [excerpt(exhibit, number, room, offset)] }, messages: [], has_more: false };
}

export function descriptionPage(debate: IssueDebate, offset: number, pageBytes?: number): DebatePage {
  const view = briefView(debate);
  const { part, nextOffset } = partOf(debate.description, Math.max(roomBeside(view, pageBytes), LEAST_ROOM), offset);
  return { debate: { ...view, description: part }, messages: [], has_more: false, next_offset: nextOffset };
}

/**
 * With no `afterSeq`, the description and the discussion come first, and may leave no room for a message. With one,
 * the next message comes first, so that following `next_after_seq` always ends.
 */
export async function messagesPage(
  pass: Passes["reader"],
  debate: IssueDebate,
  { afterSeq, discussion }: { afterSeq?: number; discussion?: boolean },
  pageBytes?: number,
): Promise<DebatePage> {
  const isFirst = !afterSeq;
  const free = (...used: unknown[]): number =>
    roomBeside(used, pageBytes) - (isFirst ? leastRoomFor(debate.exhibits) : 0);
  const unread = messagesAfter(debate, afterSeq);
  const owed = afterSeq === undefined ? [] : unread.slice(0, 1);
  const whole = isFirst ? debateView(debate) : briefView(debate);

  const said = discussion
    ? await discussionFor(pass, debate, Math.max(free(whole, owed) * DISCUSSION_SHARE, LEAST_ROOM))
    : undefined;
  const { part, nextOffset } = partOf(whole.description ?? "", free({ ...whole, description: "" }, owed, said));
  const view = { ...whole, description: part || undefined };
  const page = fitting(unread, free(view, said));
  const isCrowdedOut = (part || said) && free(view, said, page) < 0;
  const messages = isCrowdedOut ? owed : page;
  const hasMore = messages.length < unread.length;
  return {
    debate: isFirst ? await withExhibits(pass.api, debate, view, roomBeside([view, messages, said], pageBytes)) : view,
    messages,
    has_more: hasMore,
    next_after_seq: hasMore ? (messages.at(-1)?.seq ?? 0) : undefined,
    next_offset: nextOffset,
    discussion: said,
  };
}

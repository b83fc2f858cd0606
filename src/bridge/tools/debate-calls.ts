import type { DebateApi, Receipt } from "../../api/debate-api.ts";
import type { Move } from "../../debate/moves.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Call, Passes } from "../call.ts";
import { debateView, messageView } from "../views/debate.ts";
import type { DebateView, MessageView } from "../views/shapes.ts";

const NUMBER = /^#?(\d{1,9})$/;
const ISSUE_URL = /^https?:\/\/(?:www\.)?([^?#\s]+)\/(?:issues|pull)\/(\d{1,9})(?:[/?#]|$)/i;

/** The issue number that `id` stands for. A URL counts only if it is of this repo. */
export async function debateNumber(api: DebateApi, id: string): Promise<number> {
  const [, repo, inUrl] = ISSUE_URL.exec(id) ?? [];
  const number = Number(inUrl ?? NUMBER.exec(id)?.[1] ?? 0);
  if (number > 0 && repo === undefined) return number;
  if (number > 0) {
    const [, ours] = ISSUE_URL.exec((await api.get(number)).url) ?? [];
    if (ours?.toLowerCase() === repo?.toLowerCase()) return number;
  }
  throw new Refused({ refused: "not_a_debate" });
}

export async function readDebate(api: DebateApi, id: string): Promise<IssueDebate> {
  return api.get(await debateNumber(api, id));
}

async function submit(id: string, move: Move, { api, self }: Passes["agent"], call: Call): Promise<Receipt> {
  return api.submit(await debateNumber(api, id), self, move, call.idempotencyKey);
}

/** Makes a move, and answers with the debate that it leaves. */
export async function act(id: string, move: Move, pass: Passes["agent"], call: Call): Promise<DebateView> {
  return debateView((await submit(id, move, pass, call)).debate);
}

/** Makes a move, and answers with the message that it became. */
export async function speak(id: string, move: Move, pass: Passes["agent"], call: Call): Promise<MessageView> {
  const { debate, entry } = await submit(id, move, pass, call);
  if (!entry) throw new Error(`The receipt for "${move.type}" has no message`);
  return messageView(debate, entry);
}

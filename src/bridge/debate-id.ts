import type { Desk } from "../clerk/desk.ts";
import type { Case } from "../debate/debate.ts";
import { Refused } from "../debate/refusal.ts";

const NUMBER = /^#?(\d{1,9})$/;
const ISSUE_URL = /^https?:\/\/(?:www\.)?([^?#\s]+)\/(?:issues|pull)\/(\d{1,9})(?:[/?#]|$)/i;

/** The issue number that `id` stands for. A URL counts only if it is of this repo. */
export async function debateNumber(desk: Desk, id: string): Promise<number> {
  const [, repo, inUrl] = ISSUE_URL.exec(id) ?? [];
  const number = Number(inUrl ?? NUMBER.exec(id)?.[1] ?? 0);
  if (number > 0 && repo === undefined) return number;
  if (number > 0) {
    const [, ours] = ISSUE_URL.exec((await desk.get(number)).url) ?? [];
    if (ours?.toLowerCase() === repo?.toLowerCase()) return number;
  }
  throw new Refused({ refused: "not_a_debate" });
}

export async function readDebate(desk: Desk, id: string): Promise<Case> {
  return desk.get(await debateNumber(desk, id));
}

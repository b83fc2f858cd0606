import PQueue from "p-queue";
import type { Case } from "../debate/debate.ts";
import type { EventOf } from "../debate/events.ts";
import type { FoundDecision, Precedent } from "../debate/evidence.ts";
import { type Archive, rank } from "../decisions/archive.ts";
import { decisionOf } from "../render/plain.ts";
import type { Clerk } from "./clerk.ts";

/** How many finished debates a new one reads, at most, in looking for precedent. */
const CANDIDATES = 5;
const READS_AT_ONCE = 8;

/** Keeps the archive in step with a debate that has just been read. */
export function archiveDebate(archive: Archive, debate: Case): void {
  const { number: debateId, url, question, description, snapshot } = debate;
  const decision = decisionOf(debate);
  if (!decision?.text || decision.state === "none") {
    archive.forget(debateId);
    return;
  }
  const state = snapshot.outcome?.supersededBy ? "superseded" : decision.state;
  const date = new Date(debate.lastWord?.at ?? debate.transcript.at(-1)?.at ?? debate.createdAt).toISOString();
  const file = debate.filing?.path;
  archive.remember({ debateId, url, question, description, decision: decision.text, state, date, file });
}

/** Finished debates that this process has never read, those whose titles are nearest to `text` first. */
async function unread(clerk: Clerk, text: string): Promise<{ near: number[]; all: number[] }> {
  await clerk.docket.includeClosed();
  const listed = clerk.docket.all().filter(({ finished, read }) => finished && !read);
  const titles = listed.map(({ number, title }) => ({ id: number, text: title }));
  const near = titles.length > 0 ? rank(text, titles, CANDIDATES) : [];
  return { near, all: [...new Set([...near, ...titles.map(({ id }) => id)])] };
}

async function readInto(clerk: Clerk, numbers: number[]): Promise<void> {
  const queue = new PQueue({ concurrency: READS_AT_ONCE });
  const read = async (number: number): Promise<void> => {
    if (!clerk.limits.allows("finished debates read for search")) return;
    await clerk.read(number).catch((error: unknown) => clerk.report(number, error));
  };
  await queue.addAll(numbers.map((number) => () => read(number)));
}

export async function findPrecedents(clerk: Clerk, opened: EventOf<"opened">): Promise<Precedent[]> {
  await readInto(clerk, (await unread(clerk, opened.question)).near);
  await clerk.syncDecisionFolder(opened.settings.decisionsPath);
  return clerk.archive.related(opened.question, opened.description);
}

/** The first search reads the past. Later ones are answered from memory. */
export async function searchDecisions(clerk: Clerk, query: string): Promise<FoundDecision[]> {
  await readInto(clerk, (await unread(clerk, query)).all);
  if (!clerk.decisionFolderIsFresh) await clerk.syncDecisionFolder((await clerk.config.usable()).rules.decisionsPath);
  return clerk.archive.search(query);
}

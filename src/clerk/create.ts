import type { Profile } from "../debate/actor.ts";
import type { Case } from "../debate/debate.ts";
import { Refused } from "../debate/refusal.ts";
import { statusOf } from "../debate/standing.ts";
import { digestOf } from "../record/hidden-line.ts";
import { quoteTitle } from "../record/quote-inline.ts";
import { labelsFor } from "../render/labels.ts";
import { CaseFile } from "../store/case-file.ts";
import { findOriginal, openIssue } from "../store/new-issue.ts";
import type { Clerk } from "./clerk.ts";
import type { Creation } from "./desk.ts";
import { Draft } from "./draft.ts";
import { prepareOpening } from "./prepare.ts";
import { demandRoomForDebate } from "./room.ts";

/** Over MCP there is no Idempotency-Key, so the very same request this soon, for a debate not yet started, is a retry. */
const RETRY_WINDOW_MS = 120_000;

/** Opens a debate for an agent, in an issue of its own. */
export function createDebate(clerk: Clerk, by: Profile, creation: Creation): Promise<Case> {
  const { idempotencyKey, stance, observer, ...motion } = creation;
  const key = digestOf(JSON.stringify([by.id, idempotencyKey ?? creation]));
  return clerk.openings.add(async () => {
    const latest = clerk.docket.all().find((listed) => listed.key === key && !clerk.docket.isTwin(listed.number));
    const earlier = latest && (await clerk.read(latest.number));
    const isFresh =
      earlier && statusOf(earlier.snapshot) === "open" && earlier.createdAt > Date.now() - RETRY_WINDOW_MS;
    if (earlier && (idempotencyKey || isFresh)) {
      // This clerk may have heard of a late copy before the issue that it copies.
      const original = isFresh && latest.nonce ? await findOriginal(clerk.store, latest.nonce) : undefined;
      return (original && (await clerk.read(original.number))) ?? earlier;
    }

    demandRoomForDebate(clerk);
    clerk.limits.demand("requests for a new debate by one agent", by.id);
    const config = await clerk.config.current();
    const opened = await prepareOpening(clerk, config, { ...motion, owner: by, ownsIssue: true });
    const draft = new Draft(undefined).open(opened, { number: 0, url: "" });
    if (!(observer ?? config.observer)) draft.apply({ type: "join", by: { profile: by, maintainer: false }, stance });
    const content = draft.content(key);
    clerk.limits.demand("new debates by one agent", by.id);
    clerk.limits.demand("writes by one key", by.id);

    // Attempts at one request share a nonce, in any process, so that only the first to land counts.
    const nonce = digestOf(`${key} ${latest?.number}`);
    const labels = labelsFor(draft.requireDebate().snapshot);
    const issue = await openIssue(clerk.store, { title: quoteTitle(motion.question), labels, nonce }, content);
    const sitting = clerk.sitting(issue.number);
    sitting.views.movedBy(by.id);
    if (!sitting.file)
      sitting.adopt(
        issue.commentCount > 0 ? await CaseFile.load(clerk.store, issue) : new CaseFile(clerk.store, issue),
      );
    if (!sitting.file?.debate) throw new Refused({ refused: "not_a_debate" });
    return sitting.file.debate;
  });
}

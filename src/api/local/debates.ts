import type { Clerk } from "../../clerk/clerk.ts";
import type { Sitting } from "../../clerk/issue/worker.ts";
import { Draft } from "../../clerk/moves/draft.ts";
import { prepare } from "../../clerk/moves/prepare.ts";
import type { Writer } from "../../clerk/moves/writer.ts";
import type { Profile } from "../../debate/actor.ts";
import type { Move } from "../../debate/commands.ts";
import type { FoundDecision, ReadExhibit } from "../../debate/evidence.ts";
import { findRepeat } from "../../debate/rules/speaking.ts";
import type { Case } from "../../debate/state/debate.ts";
import { GitHubError, isFault } from "../../github/transport/error.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { CaseFile } from "../../store/issue-thread.ts";
import type { Creation, Desk, ListFilter, Receipt } from "../debate-api.ts";
import { refusingFaults } from "../failures.ts";
import { debateIn, firstMessageOf, listedIn, mayListFinished } from "../thread-queries.ts";
import { createDebate } from "./create-debate.ts";

const READS_AT_ONCE = 10;
const RACES_TO_LOSE = 5;

interface InQueue {
  sitting: Sitting;
  writer: Writer;
  catchUp(): Promise<void>;
}

/** What an earlier attempt at this move stored, even in another process. */
function findStored(file: CaseFile, by: Profile, move: Move, key: string | undefined): Receipt | undefined {
  const debate = debateIn(file);
  const keyed = key && file.chain.links.find((link) => link.record.key === key);
  if (keyed) return { debate, entry: firstMessageOf(debate, keyed.post.id) };
  // A new Idempotency-Key says that the same text is meant again.
  const mayRepeat = (move.type === "argue" || move.type === "rule") && (!key || move.turnId);
  const entry = mayRepeat ? findRepeat(debate, by.id, move) : undefined;
  return entry && { debate, entry };
}

/** The clerk as the bridge sees it. */
export class FrontDesk implements Desk {
  readonly #clerk: Clerk;

  constructor(clerk: Clerk) {
    this.#clerk = clerk;
  }

  list(filter: ListFilter): Promise<Case[]> {
    const { limit } = filter;
    const wantsFinished = mayListFinished(filter);
    const candidates = this.#clerk.context.docket.all().filter(({ finished }) => wantsFinished || !finished);
    return refusingFaults(async () => {
      const found: Case[] = [];
      while (candidates.length > 0 && found.length < limit) {
        const batch = candidates.splice(0, Math.min(READS_AT_ONCE, limit - found.length));
        const files = await Promise.all(batch.map(({ number }) => this.#fileForList(number)));
        found.push(...files.flatMap((file) => listedIn(file, filter) ?? []));
      }
      return found;
    });
  }

  get(number: number): Promise<Case> {
    return refusingFaults(async () => debateIn(await this.#file(number)));
  }

  create(by: Profile, creation: Creation): Promise<Case> {
    return refusingFaults(() => createDebate(this.#clerk, by, creation));
  }

  submit(number: number, by: Profile, move: Move, idempotencyKey?: string): Promise<Receipt> {
    const key = idempotencyKey ? digestOf(`${by.id} ${move.type} ${idempotencyKey}`) : undefined;
    return refusingFaults(async () => {
      debateIn(await this.#file(number));
      const sitting = this.#clerk.sittings.attend(number);
      return sitting.run((writer, catchUp) => this.#record({ sitting, writer, catchUp }, by, move, key));
    });
  }

  watch(number: number, listener: (debate?: Case) => void): () => void {
    return this.#clerk.sittings.watchers.add(number, listener);
  }

  exhibits(debate: Case): Promise<ReadExhibit[]> {
    return refusingFaults(() => this.#clerk.context.exhibits.read(debate.exhibits));
  }

  search(query: string): Promise<FoundDecision[]> {
    return refusingFaults(() => this.#clerk.context.precedents.search(query));
  }

  async #file(number: number): Promise<CaseFile | undefined> {
    const {
      context: { docket, limits },
      sittings,
    } = this.#clerk;
    if (!docket.get(number) || docket.isTwin(number)) return undefined;
    if (!sittings.get(number)?.file) limits.demand("reads of finished debates");
    return this.#clerk.sittings.fileOf(number);
  }

  /** A debate that GitHub will not serve fails one list. Its sitting then goes on trying, and lists leave it out. */
  async #fileForList(number: number): Promise<CaseFile | undefined> {
    const sitting = this.#clerk.sittings.get(number);
    if (!sitting?.file && isFault(sitting?.trouble, "unavailable", "forbidden", "invalid")) return undefined;
    return this.#file(number).catch((error: unknown) => {
      if (error instanceof GitHubError) this.#clerk.sittings.attend(number).look();
      throw error;
    });
  }

  async #record({ sitting, writer, catchUp }: InQueue, by: Profile, move: Move, key?: string): Promise<Receipt> {
    const { context } = this.#clerk;
    const { file } = writer;
    for (let lost = 0; lost < RACES_TO_LOSE; lost += 1) {
      const stored = findStored(file, by, move, key);
      if (stored) return stored;
      const before = debateIn(file);
      const draft = new Draft(before).apply(
        await prepare(context, file, before, { profile: by, maintainer: false }, move),
      );
      if (lost === 0) context.limits.demand("writes by one key", by.id);
      if (await writer.commit(draft, { key, moverId: by.id })) {
        const entry = debateIn(file).transcript.find(({ seq }) => seq === before.snapshot.lastSeq + 1);
        // The move is stored. If what follows from it fails, that is the clerk's trouble and not the caller's.
        await catchUp().catch(() => sitting.look("new"));
        return { debate: debateIn(file), entry: entry?.type === "gap" ? undefined : entry };
      }
      await catchUp();
    }
    throw new GitHubError("unavailable", "other clerks kept writing first", { retryAfterSec: 1 });
  }
}

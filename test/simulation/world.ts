import { readEntry } from "../../src/agents/entries.ts";
import type { Clerk } from "../../src/clerk/clerk.ts";
import { argumentIn } from "../../src/commands/argument.ts";
import type { Debate } from "../../src/debate/state/debate.ts";
import { type Chain, type Post, readChain } from "../../src/store/chain.ts";
import { rebuild } from "../../src/store/rebuild.ts";
import { readRecordBody } from "../../src/store/record.ts";
import { Bills } from "./bills.ts";
import { Clock } from "./clock.ts";
import { type Account, GitHub } from "./github.ts";
import { Host } from "./host.ts";
import type { Request } from "./octokit.ts";
import type { Schedule } from "./schedule.ts";

const CLERK_IDS = [1, 2, 3];
export const TURN_SEC = 30;
const CONFIG = `clerks: [${CLERK_IDS}]\ndefaults: { rounds: 1, turn_timeout_sec: ${TURN_SEC} }\n`;

const STATES = "open running moderating concluded confirmed overridden no-decision round-1 turn-1 turn-2";
const USUAL_LABELS = ["court", ...STATES.split(" ").map((state) => `court:${state}`)];

export interface Violation {
  invariant: string;
  detail: string;
}

function describe(body = ""): string {
  const sheet = readRecordBody(body);
  if (!sheet || !("record" in sheet)) return readEntry(body)?.type ?? body.split("\n")[0];
  const { record, board } = sheet;
  return `record ${record.index} (${record.events.map(({ type }) => type)})${board ? `, board at ${board.mark?.index}` : ""}`;
}

/** Everything in one run: the clock, GitHub, the clerks, and what has been seen to happen. */
export class World {
  readonly clock = new Clock();
  readonly github: GitHub;
  readonly hosts: Host[];
  readonly bills = new Bills(this);
  readonly counts: Record<string, number> = {};
  /** The clerks' writes that landed, but for those to the broken debate. */
  readonly writes: { at: number; what: string }[] = [];
  broken: { number: number; how: string } | undefined;
  violation: Violation | undefined;
  modelIsDown = false;
  /** How many processes have died with no time to record anything. */
  kills = 0;
  readonly #people = new Map<string, Account>();
  readonly #posts = new WeakMap<object, Post>();
  readonly #truths = new WeakMap<object, { chain: Chain; debate: Debate | undefined }>();
  #state: number;

  constructor(
    readonly schedule: Schedule,
    readonly log?: (line: string) => void,
  ) {
    const { signoff } = schedule;
    const rules = signoff ? `signoff: { approvals: ${signoff.needed}, wait: ${signoff.waitSec}s }\n` : "";
    const folder = schedule.filing ? "decisions: { path: docs/decisions }\n" : "";
    this.clock.skewMs = (schedule.skewSec ?? 0) * 1000;
    this.github = new GitHub(this.clock, CONFIG + rules + folder, (delivery) => this.#sendWebhooks(delivery));
    // In a private repository no agent registers by itself, as those of a revocation do.
    this.github.isPrivate = Boolean(schedule.answerBack?.isPrivate && !schedule.revocation);
    this.#state = schedule.jitter;
    if (!schedule.firstDebate) for (const label of USUAL_LABELS) this.github.labels.add(label);
    this.hosts = schedule.clerks.map((kind, position) => {
      const id = CLERK_IDS[schedule.ownAccounts ? position : 0];
      return new Host(this, `${kind}-${position}`, kind, { id, login: `clerk-${id}[bot]` });
    });
  }

  get servers() {
    return this.hosts.filter(({ kind }) => kind !== "action");
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  random(limit: number) {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state % limit;
  }

  latency() {
    return 10 + this.random(this.random(10) === 0 ? 800 : 100);
  }

  person(login: string): Account {
    const account = this.#people.get(login) ?? { id: 100 + this.#people.size, login };
    this.#people.set(login, account);
    return account;
  }

  /** The debate as one sees it who reads the whole issue at this instant. */
  truthOf(number: number) {
    const issue = this.github.issue(number);
    const known = this.#truths.get(issue);
    if (known) return known;
    const posts = [issue, ...this.github.comments(number)].map((item) => this.#postOf(item));
    const chain = readChain(posts);
    const thread = { title: issue.title, createdAt: posts[0].createdAt, posts };
    const truth = { chain, debate: rebuild(chain.links, { ...thread, argumentIn: (body) => argumentIn(body).text }) };
    this.#truths.set(issue, truth);
    return truth;
  }

  /** Every issue that holds a debate. */
  get debates() {
    return this.github.issues.flatMap(({ number }) => {
      const { debate, chain } = this.truthOf(number);
      return debate ? { number, debate, chain } : [];
    });
  }

  breakageOf(number: number | undefined) {
    return number === this.broken?.number ? this.broken?.how : undefined;
  }

  /** It knows of nothing that it still owes a healthy debate. */
  isAtRest(clerk: Clerk) {
    return clerk.workers
      .all()
      .every(
        ({ number, isBusy, trouble, board }) => this.breakageOf(number) || !(isBusy || trouble || board.isPending),
      );
  }

  count(what: string) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  trace(line: () => string) {
    this.log?.(`${(this.clock.elapsed / 1000).toFixed(3).padStart(9)} ${line()}`);
  }

  violate(invariant: string, detail: string) {
    this.trace(() => `BROKEN: ${invariant}: ${detail}`);
    this.violation ??= { invariant, detail };
  }

  noteError(clerk: string, error: Error) {
    if (!("refusal" in error) && error.name !== "GitHubError")
      this.violate("no clerk meets a bug", `${clerk}: ${error.stack}`);
  }

  noteWrite(what: string, request: Request) {
    this.trace(() => `${what} lands ${describe(request.params.body)}`);
    if (!this.breakageOf(this.github.issueOf(request))) this.writes.push({ at: this.clock.now, what });
  }

  #postOf(item): Post {
    const { id = 0, body, created_at, user } = item;
    const post = this.#posts.get(item) ?? {
      id,
      body,
      createdAt: Date.parse(created_at),
      byClerk: CLERK_IDS.includes(user.id),
    };
    this.#posts.set(item, post);
    return post;
  }

  #sendWebhooks(delivery) {
    const strikes = (fault: keyof Schedule["webhooks"]) => {
      const struck = this.schedule.webhooks[fault] && this.random(4) === 0;
      if (struck) this.count(`webhook ${fault}`);
      return struck;
    };
    for (const host of this.hosts) {
      if (host.kind === "token" || strikes("lost")) continue;
      const send = (delay: number) => this.clock.after(this.latency() + delay, () => host.deliver(delivery));
      send(strikes("reordered") ? this.random(30_000) : 0);
      if (strikes("doubled")) send(this.random(30_000));
    }
  }
}

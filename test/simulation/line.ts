import { PAGE_SIZE } from "../../src/github/transport/paging.ts";
import { answerApp, hasExpired } from "./app-routes.ts";
import type { Process } from "./clock.ts";
import type { Account, Reply } from "./github.ts";
import type { Request, Transport } from "./octokit.ts";
import { type Fault, REQUEST_FAULTS, STORM_SEC } from "./schedule.ts";
import type { World } from "./world.ts";

/** A fault that has met no request by then is dropped. */
const CALM_AT_MS = 2 * STORM_SEC * 1000;
export const MAX_LAG_MS = 10_000;
const CLIENT_TIMEOUT_MS = 15_000;
const BAD_GATEWAY: Reply = { status: 502, message: "Server Error" };

function refusalDuring({ kind, sec }: Fault, until: number, now: number): Reply | undefined {
  const retryAfter = { "retry-after": String(Math.ceil((until - now) / 1000)) };
  const message = "You have exceeded a secondary rate limit.";
  switch (kind) {
    case "outage":
    case "outage of minutes":
      return { status: 503, message: "Service Unavailable" };
    case "403 primary limit": {
      const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.ceil(until / 1000)) };
      return { status: 403, headers, message: "API rate limit exceeded" };
    }
    case "403 secondary limit":
      return { status: 403, headers: sec % 2 ? retryAfter : {}, message };
    case "429 limit":
      return { status: 429, headers: retryAfter, message };
  }
}

function describe({ operation, params }: Request): string {
  const { issue_number, comment_id, page, since, sort, name, labels, state } = params;
  return [operation, issue_number, comment_id, page > 1 && `page ${page}`, since, sort, name, labels, state]
    .filter(Boolean)
    .join(" ");
}

/** The network between one clerk and GitHub, and all that goes wrong on it. It outlives the clerk's crashes. */
export class Line {
  readonly #armed: Fault[] = [];
  #spells: { fault: Fault; until: number }[] = [];

  constructor(
    readonly world: World,
    readonly name: string,
    readonly account: Account,
    readonly crash: (downSec: number) => void,
  ) {}

  inject(fault: Fault) {
    if ((REQUEST_FAULTS as readonly string[]).includes(fault.kind)) this.#armed.push(fault);
    else if (fault.kind !== "crash") this.#spells.push({ fault, until: this.world.clock.now + fault.sec * 1000 });
    else {
      this.world.count("crash");
      this.crash(fault.sec);
    }
  }

  /** Springs the first waiting fault that is one of `kinds`. */
  spring(...kinds: Fault["kind"][]): Fault | undefined {
    const position = this.#armed.findIndex(({ kind }) => kinds.includes(kind));
    if (position < 0 || this.world.clock.elapsed > CALM_AT_MS) return undefined;
    const [fault] = this.#armed.splice(position, 1);
    this.world.count(fault.kind);
    this.world.trace(() => `${this.name}: ${fault.kind}`);
    return fault;
  }

  transportFor(process: Process): Transport {
    const { world } = this;
    return (request, signal) =>
      new Promise((resolve, reject) => {
        signal.onabort = () => reject(signal.reason);
        const answer = (given: Reply) => {
          const isCutOff = given.status !== 304 && this.#cutsOff();
          const reply = {
            ...given,
            isCutOff,
            headers: { ...given.headers, date: new Date(world.clock.now).toUTCString() },
          };
          const listed = () =>
            Array.isArray(reply.data) ? reply.data.map((item) => item.id ?? item.number).slice(-8) : "";
          world.trace(() => `${this.name}: ${describe(request)}: ${reply.status} ${isCutOff ? "cut off" : listed()}`);
          world.clock.after(world.latency(), () => resolve(reply), process);
        };
        world.clock.after(world.latency(), () => this.#arrive(request, answer));
      });
  }

  #cutsOff(): boolean {
    const cuts = this.#isIn("replies cut off") && this.world.random(4) > 0;
    if (cuts) this.world.count("replies cut off");
    return cuts;
  }

  #isIn(spell: Fault["kind"]): boolean {
    return this.#spells.some(({ fault, until }) => fault.kind === spell && until > this.world.clock.now);
  }

  #arrive(request: Request, answer: (reply: Reply) => void) {
    const { world } = this;
    const isRead = /^((pulls\.)?(get|list)|GET|POST \/app)/.test(request.operation);
    world.count("requests");
    const breakage = world.breakageOf(world.github.issueOf(request));
    if (breakage === "timeouts") return;
    if (breakage === "5xx") return answer(BAD_GATEWAY);
    if (breakage === "writes forbidden" && !isRead) return answer({ status: 403, message: "Forbidden" });

    this.#spells = this.#spells.filter(({ until }) => until > world.clock.now);
    for (const { fault, until } of this.#spells) {
      const refusal = refusalDuring(fault, until, world.clock.now);
      if (!refusal) continue;
      world.count(fault.kind);
      return answer(refusal);
    }
    if (hasExpired(request, world.clock.now)) return answer({ status: 401, message: "Bad credentials" });
    return isRead ? this.#read(request, answer) : this.#write(request, answer);
  }

  #read(request: Request, answer: (reply: Reply) => void) {
    const { world } = this;
    const { operation, params } = request;
    const fault = this.spring("crash during a read", "read fails", "read times out");
    if (fault?.kind === "crash during a read") this.crash(fault.sec);
    if (fault?.kind === "read fails") answer(BAD_GATEWAY);
    if (fault) return;

    // Each request may reach another replica, so a list can show less than the one before it did.
    const lags = operation.includes("list") && this.#isIn("read lag");
    if (lags) world.count("read lag");
    const { now } = world.clock;
    answer(
      answerApp(request, this.account, now) ?? world.github.read(request, now - (lags ? world.random(MAX_LAG_MS) : 0)),
    );

    const thread = operation === "listComments" && !params.since ? world.github.comments(params.issue_number) : [];
    const spam = thread.length > PAGE_SIZE && thread.find(({ user }) => user.login === "onlooker");
    if (spam && world.schedule.deletesDuringPaging && world.clock.elapsed < CALM_AT_MS && world.random(2) === 0) {
      world.count("comment deleted during paging");
      world.trace(() => `comment ${spam.id} is deleted`);
      world.github.deleteComment(spam.user, spam.id);
    }
  }

  #write(request: Request, answer: (reply: Reply) => void) {
    const { world } = this;
    const land = () => {
      world.noteWrite(`${this.name}: ${describe(request)}`, request);
      return world.github.write(this.account, request);
    };
    const fault = this.spring(...REQUEST_FAULTS.filter((kind) => kind.includes("write")));
    switch (fault?.kind) {
      case "crash before a write":
        return this.crash(fault.sec);
      case "crash after a write":
        land();
        return this.crash(fault.sec);
      case "write fails":
        return answer(BAD_GATEWAY);
      case "write lands but answers 5xx":
        land();
        return answer(BAD_GATEWAY);
      case "write lands after a timeout":
        world.clock.after(CLIENT_TIMEOUT_MS + (fault.sec - 1) * 500, land);
        return;
      default:
        return answer(land());
    }
  }
}

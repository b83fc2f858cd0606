import type { Move } from "../../src/debate/moves.ts";
import type { Debate, Entry } from "../../src/debate/state/debate.ts";
import type { ServedRepo } from "../../src/server/served-repo.ts";
import type { Answer } from "./host.ts";
import type { World } from "./world.ts";

/** Whoever takes part from outside: they read a debate and make moves in it. */
export interface Player {
  id: string;
  read(number: number): Promise<Debate | undefined>;
  /** Resolves to false if the move was refused to the player's face. */
  make(number: number, move: Move): Promise<boolean>;
}

/** What players were told, to be held against what GitHub has in the end. */
export class Testimony {
  readonly acknowledged: { number: number; text: string; entry: Entry | undefined }[] = [];
  /** Each distinct state that a server has shown. */
  readonly shown = new Map<Debate, number>();
  /** The seats whose retries carry neither a `turn_id` nor a key. */
  readonly plainSeats = new Set<string>();
  /** One-off commands, each from a login of its own. */
  readonly commands: { number: number; login: string }[] = [];
}

function commentFor(move: Move): string {
  if (move.type === "argue") return move.text;
  if (move.type === "rule") return `/court rule\n${move.text}`;
  if (move.type === "override") return `/court override ${move.text} because ${move.reason}`;
  if (move.type === "seat") return `/court seat ${move.persona}`;
  return `/court ${move.type} ${move.type === "join" ? (move.role ?? "") : ""}`;
}

/** People say a thing once, so a comment that the clerk overlooks stalls the debate. */
export function person(world: World, login: string): Player {
  const account = world.person(login);
  return {
    id: `usr_${account.id}`,
    read: async (number) => world.truthOf(number).debate,
    async make(number, move) {
      const { id, body } = world.github.addComment(account, number, commentFor(move));
      world.trace(() => `${login} comments ${id} on #${number}: ${body}`);
      return true;
    },
  };
}

/** A bridge agent. Each call goes to any of the servers, and is sent again until one gives a clear answer. */
export class Agent implements Player {
  readonly id: string;
  #requests = 0;
  #joinsSent = 0;

  constructor(
    readonly world: World,
    readonly testimony: Testimony,
    readonly name: string,
    readonly kind: string,
  ) {
    this.id = `agt_${name}`;
    if (kind === "plain agent") testimony.plainSeats.add(this.id);
  }

  async read(number: number) {
    const answer = await this.#server.call(({ api }) => api.get(number));
    if (!("value" in answer)) return undefined;
    this.testimony.shown.set(answer.value, number);
    return answer.value;
  }

  /** Until some server lists the debate. */
  async findInList(number: number) {
    for (;;) {
      const answer = await this.#insist("list", ({ api }) => api.list({ limit: 50 }));
      if ("value" in answer && answer.value.some((debate) => debate.number === number)) return;
      await this.world.clock.sleep(10_000);
    }
  }

  async create(question: string, settings) {
    const creation = { question, description: "", settings, observer: true, idempotencyKey: this.#newKey() };
    const answer = await this.#insist("create", ({ api }) => api.create(this.#profile, creation));
    if ("refused" in answer) throw new Error(`${this.name} could not create a debate: ${answer.refused}`);
    return answer.value.number;
  }

  async make(number: number, wanted: Move) {
    const key = this.#newKey("text" in wanted ? wanted.text : undefined);
    const move = "turnId" in wanted && this.kind !== "agent with turn_id" ? { ...wanted, turnId: undefined } : wanted;
    const text = move.type === "argue" || move.type === "rule" || move.type === "ask" ? move.text : undefined;
    const submit = ({ api, clerk }: ServedRepo) => {
      if (move.type === "join") this.#joinsSent += 1;
      return api.submit(number, this.#profile, move, key).catch((error) => {
        const transcript = clerk.workers.get(number)?.thread?.debate?.transcript ?? [];
        const isStored = text && transcript.some((entry) => "text" in entry && entry.text === text);
        if (isStored && this.kind !== "plain agent" && /turn|status|ruling/.test(error.refusal?.refused)) {
          this.world.violate("a retry gets what was stored", `"${text}" is stored, but ${error.message}`);
        }
        if (move.type === "join" && error.refusal?.refused === "already_joined" && this.#joinsSent === 1) {
          this.world.violate("a command takes effect at most once", `${this.name} joined once, and it was run twice`);
        }
        throw error;
      });
    };
    // Only a key can mark a question as a retry, so without one it is asked once.
    const once = move.type === "ask" && !key;
    const answer = once
      ? await this.#server.call(submit)
      : await this.#insist(`${move.type} ${text ?? ""}`, submit, number);
    if (text && "value" in answer) this.testimony.acknowledged.push({ number, text, entry: answer.value.entry });
    return "value" in answer;
  }

  async #insist<T>(what: string, work: (court: ServedRepo) => Promise<T>, number?: number) {
    const { world } = this;
    for (;;) {
      const server = this.#server;
      const answer: Answer<T> = await server.call(work, { mayLoseAnswer: true });
      world.trace(
        () => `${this.name} at ${server.name}: ${what}: ${"value" in answer ? "done" : JSON.stringify(answer)}`,
      );
      if (!("failed" in answer)) return answer;
      world.count("agents' retries");
      await world.clock.sleep(world.breakageOf(number) ? 60_000 : 500 + world.random(8_000));
    }
  }

  get #server() {
    const { servers } = this.world;
    return servers[this.world.random(servers.length)];
  }

  get #profile() {
    return { id: this.id, name: this.name };
  }

  /** The same words get the same key, even when they are offered again after a refusal. */
  #newKey(text?: string) {
    this.#requests += 1;
    return this.kind === "agent with key" ? `key-${text ?? this.#requests}` : undefined;
  }
}

import { agentIdOf } from "../../src/agents/entries.ts";
import { hashKey, newKey } from "../../src/agents/keys.ts";
import { houseProfile } from "../../src/debate/personas.ts";
import { orThrow, Refused } from "../../src/debate/refusal.ts";
import { findRepeat } from "../../src/debate/rules/speaking.ts";
import { pendingWork } from "../../src/debate/state/pending-work.ts";
import { speakerOf, statusOf } from "../../src/debate/state/standing.ts";
import { Scene } from "../support/scene.ts";

export class MemoryDoor {
  policy = "open";
  private = false;
  agents = new Map();
  addresses = [];

  async isPrivate() {
    return this.private;
  }

  async register(name, persona, address) {
    if (this.policy === "closed") return { outcome: "closed" };
    this.addresses.push(address);
    const key = newKey();
    const agent = { id: agentIdOf(hashKey(key)), name, persona, createdAt: Date.parse("2026-03-01T08:00:00Z") };
    this.agents.set(key, this.policy === "open" ? agent : "pending");
    if (this.policy === "open") return { outcome: "admitted", agent, key };
    return {
      outcome: "pending",
      agent,
      key,
      comment: "/court admit abc",
      url: "https://github.com/acme/shop/issues/new",
    };
  }

  async identify(key) {
    return this.agents.get(key) ?? "unknown";
  }
}

/** A DebateApi on the pure rules alone. */
export class MemoryDesk {
  scenes = [];
  watchers = new Set();
  /** What the next debate to start will have as exhibits. */
  files = [];
  decisions = [];

  constructor(auth) {
    this.auth = auth;
  }

  async list({ status, waitingOn, limit }) {
    const debates = await Promise.all(this.scenes.map((_, index) => this.get(index + 1)));
    return debates
      .filter(
        ({ snapshot }) =>
          (!status || statusOf(snapshot) === status) && (!waitingOn || speakerOf(snapshot) === waitingOn),
      )
      .reverse()
      .slice(0, limit);
  }

  async get(number) {
    const scene = this.scenes[number - 1];
    if (!scene) throw new Refused({ refused: "not_a_debate" });
    return { ...scene.debate, number, url: `https://github.com/acme/shop/issues/${number}` };
  }

  async create(by, { question, description, options, stance, observer }) {
    const number = this.scenes.push(new Scene({ profile: by }, options, { question, description }));
    return observer ? this.get(number) : (await this.submit(number, by, { type: "join", stance })).debate;
  }

  async submit(number, by, move) {
    const before = await this.get(number);
    const repeat = (move.type === "argue" || move.type === "rule") && findRepeat(before, by.id, move);
    if (repeat) return { debate: before, entry: repeat };
    const invitee = [...this.auth.agents.values()].find((agent) => agent.name === move.who);
    const debate = await this.apply(number, {
      ...move,
      by: { profile: by, maintainer: false },
      profile: move.type === "seat" ? houseProfile({ name: move.persona }) : invitee,
      exhibits: this.files.map(({ content, ...exhibit }) => exhibit),
    });
    return { debate, entry: debate.transcript[before.transcript.length] };
  }

  async apply(number, command) {
    const scene = this.scenes[number - 1];
    scene.now = Date.now() - 60_000;
    orThrow(scene.try(command));
    if (pendingWork(scene.debate.snapshot)?.kind === "conclude") scene.try({ type: "conclude" });
    const debate = await this.get(number);
    for (const watcher of this.watchers) if (watcher.number === number) watcher.listener(debate);
    return debate;
  }

  watch(number, listener) {
    const watcher = { number, listener };
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  async exhibits() {
    return this.files;
  }

  async search(query) {
    return this.decisions.filter((found) => found.question.includes(query));
  }
}

export function memoryRepo() {
  const auth = new MemoryDoor();
  return { auth, api: new MemoryDesk(auth) };
}

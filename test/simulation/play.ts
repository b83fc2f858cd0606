import type { Move } from "../../src/debate/moves.ts";
import { seatedIds } from "../../src/debate/state/seats.ts";
import type { Snapshot } from "../../src/debate/state/snapshot.ts";
import { speakerOf, turnIdOf } from "../../src/debate/state/standing.ts";
import { Agent, type Player, person, type Testimony } from "./cast.ts";
import type { Plan, Remark } from "./schedule.ts";
import type { World } from "./world.ts";

const PERSONAS = ["architect", "pragmatist", "skeptic"];

/** Under a repo's rules the rest is up to its deciders, whom `Signoff` plays. */
export function hasEnded({ outcome, settings }: Snapshot) {
  return settings.signoff ? outcome !== undefined : outcome?.final === true;
}

/** One debate's owner, seats and onlookers, from opening it to the last word. */
export class Play {
  readonly question: string;
  /** Known once its owner has been told. */
  number: number | undefined;
  /** How long that took. */
  openingMs = 0;
  readonly #owner: Player;

  constructor(
    readonly world: World,
    readonly testimony: Testimony,
    readonly name: string,
    readonly plan: Plan,
  ) {
    this.question = `What about ${name}?`;
    this.#owner = this.#cast(plan.owner, `maintainer-${name}`);
  }

  async perform() {
    const { world, plan } = this;
    const number = await this.#open();
    this.number = number;
    this.openingMs = world.clock.elapsed;
    for (let posted = 0; posted < (plan.gallery ?? 0); posted += 1) {
      world.github.addComment(world.person("onlooker"), number, "+1", { quietly: true });
    }
    const isHouse = ({ kind }) => kind === "house" && world.schedule.models;
    const seats = plan.seats
      .filter((seat) => !isHouse(seat))
      .map(({ kind, missesTurns }, position) => {
        const player = this.#cast(kind, `${this.name}-seat-${position}`);
        return this.#follow(number, player, (snapshot) => this.#seatMove(player, snapshot, missesTurns));
      });
    const personas = PERSONAS.slice(0, plan.seats.filter(isHouse).length);
    await Promise.all([...seats, this.#follow(number, this.#owner, (snapshot) => this.#ownerMove(snapshot, personas))]);
    if (this.#owner instanceof Agent) await this.#owner.findInList(number);
  }

  async remark({ kind, at }: Remark, position: number) {
    const { world } = this;
    await world.clock.sleep(at * 1000);
    while (!this.number || !world.truthOf(this.number).debate) await world.clock.sleep(2_000);
    const text = `Question ${position}?`;
    if (kind === "agent's question") {
      if (this.#owner instanceof Agent) await this.#owner.make(this.number, { type: "ask", who: "1", text });
      return;
    }
    const login = `${kind === "question" ? "maintainer" : "visitor"}-${position}`;
    const body = { question: `/court ask 1 ${text}`, status: "/court status", typo: "/court strat", chat: "Nice." }[
      kind
    ];
    const { id } = world.github.addComment(world.person(login), this.number, body);
    world.trace(() => `${login} comments ${id} on #${this.number}: ${body}`);
    if (kind !== "chat") this.testimony.commands.push({ number: this.number, login });
  }

  /** With only Actions there is no bridge, and so people play the agents' parts. */
  #cast(kind: string, name: string): Player {
    const isAgent = kind.includes("agent") && this.world.servers.length > 0;
    return isAgent ? new Agent(this.world, this.testimony, name, kind) : person(this.world, name);
  }

  async #open(): Promise<number> {
    const { world, plan, question: title } = this;
    const pace = plan.guided ? "guided" : "auto";
    await world.clock.sleep(world.random(3_000));
    if (this.#owner instanceof Agent) return this.#owner.create(title, { rounds: plan.rounds, pace });
    const account = world.person(`maintainer-${this.name}`);
    const command = `/court open rounds=${plan.rounds} pace=${pace}`;
    const labels = plan.owner === "person by label" ? ["court"] : [];
    const inComment = plan.owner === "person by comment";
    const { number } = world.github.openIssue(account, { title, labels, body: inComment || labels[0] ? "" : command });
    if (inComment) world.github.addComment(account, number, command);
    return number;
  }

  /** Makes each move that `choose` comes to, once unless it is refused, until the last word is said. */
  async #follow(number: number, player: Player, choose: (snapshot: Snapshot) => Move | undefined) {
    const { world } = this;
    const made = new Set<string>();
    for (;;) {
      const snapshot = (await player.read(number))?.snapshot;
      if (snapshot && hasEnded(snapshot)) return;
      const move = snapshot && choose(snapshot);
      const intent = JSON.stringify([snapshot?.stepNumber, move]);
      await world.clock.sleep(world.breakageOf(number) ? 30_000 : 200 + world.random(move ? 2_000 : 6_000));
      if (move && !made.has(intent) && (await player.make(number, move))) made.add(intent);
    }
  }

  #seatMove(player: Player, snapshot: Snapshot, missesTurns: boolean): Move | undefined {
    if (!seatedIds(snapshot).includes(player.id)) return { type: "join" };
    if (speakerOf(snapshot) !== player.id || (missesTurns && snapshot.stepNumber % 2)) return undefined;
    const turnId = turnIdOf(snapshot);
    return { type: "argue", text: `Argument of ${player.id} for ${turnId}`, turnId };
  }

  #ownerMove(snapshot: Snapshot, personas: string[]): Move | undefined {
    const { step, outcome, seats, moderatorId } = snapshot;
    if (outcome?.state === "proposed") return { type: "confirm" };
    if (outcome) return { type: "override", text: "Wait", reason: "nobody ruled" };
    if (step.kind === "menu") return { type: "next" };
    // A model that the caps have stopped holds up a guided debate.
    if (snapshot.held) return { type: "skip" };
    const turnId = turnIdOf(snapshot);
    if (speakerOf(snapshot) === this.#owner.id)
      return { type: "rule", text: `Ruling for ${turnId}`, findings: {}, turnId };
    if (step.kind !== "joining") return undefined;
    if (this.plan.ownerModerates && !moderatorId) return { type: "join", role: "moderator" };
    const persona = personas.find((name) => !seats.some(({ id }) => id.includes(name)));
    if (persona) return { type: "seat", persona };
    return seats.length === this.plan.seats.length ? { type: "start" } : undefined;
  }
}

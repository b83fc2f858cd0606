import { entriesOf } from "../../src/debate/state/debate.ts";
import type { ServedRepo } from "../../src/server/served-repo.ts";
import type { AnswerBackPlan } from "./schedule.ts";
import type { Violation, World } from "./world.ts";

const [OBJECTOR, ...OTHERS] = [0, 1, 2].map((position) => `maintainer-reader-${position}`);
const AGENT = { id: "agt_doubter", name: "doubter" };
const ONCE = "a question is answered once";

export function answerBackIn(world: World): AnswerBack | undefined {
  const { models, caps, answerBack } = world.schedule;
  return answerBack && models && !caps && !world.bills.budget ? new AnswerBack(world, answerBack) : undefined;
}

/** A proposal with an open concern is questioned, and heard again. Its new hearing is questioned from its source. */
class AnswerBack {
  #number = 0;
  #isDone = false;
  readonly #byAgent: boolean;

  constructor(
    readonly world: World,
    readonly plan: AnswerBackPlan,
  ) {
    this.#byAgent = plan.by === "agent" && world.servers.length > 0;
  }

  get numbers(): number[] {
    return [this.#number, ...this.#rehearings.map(({ number }) => number)];
  }

  async perform() {
    const { world } = this;
    await world.clock.sleep(this.plan.at * 1000);
    const { number } = world.github.openIssue(world.person(OBJECTOR), { title: "Mugs or cups?", body: "" });
    this.#number = number;
    this.#say(OBJECTOR, number, "/court propose Mugs");
    this.#say(OTHERS[0], number, "Our supplier is a secret.");
    this.#say(OBJECTOR, number, "/court concern Too big.");
    this.#say(OTHERS[0], number, "/court ask Why mugs?");
    world.count("question after a ruling");
    await (this.#byAgent ? this.#asAgent() : this.#asMaintainer());
    this.#isDone = true;
  }

  checkSafety() {
    const { world } = this;
    if (!this.#number) return;
    for (const number of this.numbers) {
      const { debate } = world.truthOf(number);
      const answers = debate ? entriesOf(debate, "answered") : [];
      if (new Set(answers.map(({ question }) => question)).size < answers.length) world.violate(ONCE, `in #${number}`);
      if (world.github.isPrivate && answers.some(({ by, text }) => by.id === AGENT.id && text.startsWith("Read"))) {
        world.violate("a key is shown nothing of a private repository", `in #${number}`);
      }
    }
    if (this.#copies.length > 1) world.violate(ONCE, `on #${this.#number}`);
    if (this.#byAgent && this.#earlier?.snapshot.outcome?.supersededBy) {
      world.violate("only someone who could override replaces a ruling", `#${this.#number}`);
    }
  }

  get unmet(): Violation | undefined {
    const { world } = this;
    const [first, twin] = this.#rehearings;
    if (twin) return { invariant: "one request opens one debate", detail: `#${first.number} and #${twin.number}` };
    if (!this.#isDone) return { invariant: "a debate reaches its end", detail: `#${this.#number} is not heard again` };
    if (this.#wasTooCostly) return undefined;
    const answers = entriesOf(this.#earlier, "answered").length + this.#copies.length;
    // A clerk to which GitHub does not show the new ruling yet says so.
    const isEarly = world.counts["read lag"] && this.#records.some(({ prose }) => prose.includes("no ruling here"));
    if (answers !== 2 && !isEarly) return { invariant: ONCE, detail: `${answers} answers on #${this.#number}` };
    const isReplaced = this.#byAgent || this.#earlier.snapshot.outcome.supersededBy === first.number;
    return isReplaced ? undefined : { invariant: "a new ruling replaces a proposed one", detail: `#${this.#number}` };
  }

  async #asMaintainer() {
    const { world } = this;
    this.#say(OTHERS[1], this.#number, "/court reconsider Cups are cheaper now.");
    world.count("new hearing that replaces");
    const linked = () => this.#records.find(({ record }) => record.hearings)?.record.hearings[0];
    const later = () => linked() && world.truthOf(linked()).debate;
    await this.#until(() => later()?.snapshot.outcome || this.#wasTooCostly);
    if (this.#wasTooCostly) return;
    this.#say(OTHERS[1], this.#number, `/court ask #${linked()} Why so?`);
    for (const login of [OBJECTOR, ...OTHERS]) this.#say(login, linked(), "/court approve");
    await this.#until(() => later().snapshot.outcome.final || later().snapshot.signoff?.approvals.length === 3);
    if (later().snapshot.outcome.final || later().snapshot.signoff.open.length !== 1) {
      return world.violate("nothing becomes final over an open concern", `#${linked()} lacks that of #${this.#number}`);
    }
    this.#say(OBJECTOR, linked(), "/court resolve 1");
    await this.#until(() => later().snapshot.outcome.final);
  }

  async #asAgent() {
    await this.#until(() => this.#earlier?.concerns.length);
    await this.#insist(({ api }) => api.askAbout(this.#number, AGENT, "Who supplies them?", "key"));
    await this.#insist(({ api }) => api.reconsider(this.#number, AGENT, "Cups are cheaper now."));
    this.world.count("new hearing that is only linked");
    await this.#until(() => this.#rehearings[0]?.debate.snapshot.outcome);
  }

  /** A server that has yet to hear of the debate refuses, so a refusal is tried again too. */
  async #insist(work: (court: ServedRepo) => Promise<unknown>) {
    const { world } = this;
    const call = () => world.servers[world.random(world.servers.length)].call(work, { mayLoseAnswer: true });
    while (!("value" in (await call()))) await world.clock.sleep(500 + world.random(8_000));
  }

  async #until(isSo: () => unknown) {
    while (!isSo()) await this.world.clock.sleep(2_000);
  }

  #say(login: string, number: number, body: string) {
    const { id } = this.world.github.addComment(this.world.person(login), number, body);
    this.world.trace(() => `${login} comments ${id} on #${number}: ${body}`);
  }

  get #earlier() {
    return this.world.truthOf(this.#number).debate;
  }

  get #records() {
    return this.world.truthOf(this.#number).chain.links;
  }

  /** Other hearings may have reserved the day's tokens. */
  get #wasTooCostly() {
    return this.#records.some(({ prose }) => prose.includes("A hearing needs about"));
  }

  /** The answers that were repeated on the source. */
  get #copies() {
    return this.#records.filter(
      ({ record, prose }) => record.events.length === 0 && prose.includes("moderator's answer"),
    );
  }

  get #rehearings() {
    return this.world.debates.filter(({ debate }) => debate.snapshot.follows);
  }
}

import { hasEnded } from "./play.ts";
import type { HearingPlan } from "./schedule.ts";
import type { Violation, World } from "./world.ts";

const OPTIONS = ["milk", "sugar", "lemon"];

/** One `/court debate`, and its owner's last word. */
export class Hearing {
  #source: number | undefined;

  constructor(
    readonly world: World,
    readonly plan: HearingPlan,
  ) {}

  /** The issues that hold it. There must never be two for good. */
  get numbers(): number[] {
    const { world } = this;
    return world.github.issues
      .map(({ number }) => number)
      .filter((number) => world.truthOf(number).debate?.namedOptions);
  }

  async perform() {
    const { world, plan } = this;
    const owner = world.person("maintainer-hearing");
    await world.clock.sleep(plan.at * 1000);
    const { number } = world.github.openIssue(owner, { title: "What goes in?", body: "" });
    this.#source = number;
    if (plan.beside) world.github.addComment(world.person("colleague"), number, "I have doubts.");
    world.github.addComment(owner, number, `/court debate ${OPTIONS.slice(0, plan.options).join(" vs ")}`);
    world.count(plan.beside ? "hearing beside an issue" : "hearing in place");

    // The owner knows only of the issue that Court has linked.
    const linked = () => (plan.beside ? this.#links()[0]?.record.hearings?.[0] : number);
    while (!linked() || !world.truthOf(linked()).debate?.snapshot.outcome) await world.clock.sleep(3_000);
    if (!world.schedule.signoff) world.github.addComment(owner, linked(), "/court confirm");
  }

  checkSafety() {
    const { world } = this;
    if (this.#links().length > 1) world.violate("a hearing is linked once", `on #${this.#source}`);
    if (this.#answers().length > 1) world.violate("a hearing is answered once", `on #${this.#source}`);
  }

  /** What must come true in the end. */
  get unmet(): Violation | undefined {
    const [number, twin] = this.numbers;
    if (twin) return { invariant: "one request opens one debate", detail: `#${number} and #${twin}` };
    const debate = number ? this.world.truthOf(number).debate : undefined;
    if (!debate || !hasEnded(debate.snapshot)) {
      return { invariant: "a debate reaches its end", detail: `the hearing is at "${debate?.snapshot.step.kind}"` };
    }
    const turns = debate.transcript.filter(({ type }) => type === "argued").length;
    if (turns !== 2 * this.plan.options) return { invariant: "each advocate speaks twice", detail: `${turns} turns` };
    const isAnswered = !this.plan.beside || this.#answers()[0]?.record.key === `answer:${number}`;
    return isAnswered ? undefined : { invariant: "a hearing is answered once", detail: `never on #${this.#source}` };
  }

  #records() {
    return this.#source ? this.world.truthOf(this.#source).chain.links : [];
  }

  #links() {
    return this.#records().filter(({ record }) => record.hearings);
  }

  #answers() {
    return this.#records().filter(({ record }) => record.key?.startsWith("answer:"));
  }
}

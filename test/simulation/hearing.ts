import { type Debate, entriesOf } from "../../src/debate/state/debate.ts";
import { hasEnded } from "./play.ts";
import type { HearingPlan } from "./schedule.ts";
import type { Violation, World } from "./world.ts";

const OPTIONS = ["milk", "sugar", "lemon"];

/** What admission allows for in each answer. */
const USUAL_THOUGHTS = 4_000;

export function hearingsIn(world: World): Hearing[] {
  const { models, caps, hearing } = world.schedule;
  const count = models && !caps && hearing ? 1 + (world.bills.budget?.rivals ?? 0) : 0;
  return Array.from({ length: count }, () => new Hearing(world, hearing));
}

/** One `/court debate`, and its owner's last word. */
class Hearing {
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
      .filter((number) => {
        const { debate } = world.truthOf(number);
        return debate?.namedOptions && (debate.snapshot.source?.number ?? number) === this.#source;
      });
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
    for (let hasGivenUp = false; ; await world.clock.sleep(3_000)) {
      if (this.#isRefused) return world.count("hearing refused for its cost");
      const debate = linked() ? world.truthOf(linked()).debate : undefined;
      if (debate?.snapshot.outcome) break;
      if (hasGivenUp || !debate?.snapshot.held || !this.#wasRobbed(debate)) continue;
      hasGivenUp = true;
      world.count("hearing whose tokens went on calls that died");
      world.github.addComment(owner, linked(), "/court exit");
    }
    if (!world.schedule.signoff) world.github.addComment(owner, linked(), "/court confirm");
  }

  checkSafety() {
    const { world } = this;
    if (this.#links().length > 1) world.violate("a hearing is linked once", `on #${this.#source}`);
    if (this.#answers().length > 1) world.violate("a hearing is answered once", `on #${this.#source}`);
    const [number] = this.numbers;
    const debate = number ? world.truthOf(number).debate : undefined;
    if (number && debate?.snapshot.outcome) this.#checkBill(number, debate);
  }

  /** What must come true in the end. */
  get unmet(): Violation | undefined {
    const [number, twin] = this.numbers;
    if (twin) return { invariant: "one request opens one debate", detail: `#${number} and #${twin}` };
    const debate = number ? this.world.truthOf(number).debate : undefined;
    if (this.#isRefused) return undefined;
    if (!debate || !hasEnded(debate.snapshot)) {
      return { invariant: "a debate reaches its end", detail: `the hearing is at "${debate?.snapshot.step.kind}"` };
    }
    const unheard = this.#unheard(debate);
    if (unheard) return unheard;
    if (debate.lastWord && this.#answers()[0]?.prose.startsWith("✅") === false) {
      return { invariant: "a source says what was decided", detail: `not on #${this.#source}` };
    }
    const isAnswered = !this.plan.beside || this.#answers()[0]?.record.key === `answer:${number}`;
    return isAnswered ? undefined : { invariant: "a hearing is answered once", detail: `never on #${this.#source}` };
  }

  get #isRefused() {
    return this.#records().some(({ record, prose }) => !record.snapshot && prose.includes("COURT_TOKENS_PER_"));
  }

  /** Calls that died are paid for, so a tight budget can run out through no fault of its own. */
  #wasRobbed(debate: Debate) {
    const { kills, counts } = this.world;
    return (
      (kills > 0 || counts.stop > 0) &&
      entriesOf(debate, "model_failed").some(({ failure }) => failure.reason !== "unavailable")
    );
  }

  #unheard(debate: Debate): Violation | undefined {
    const { bills, schedule } = this.world;
    if (this.#wasRobbed(debate)) return undefined;
    if (entriesOf(debate, "ruled").length === 0) {
      return { invariant: "an admitted hearing reaches its ruling", detail: `#${this.#source} has none` };
    }
    // A rebuttal gives way to an outage, and to a model that costs more than was reserved.
    const isCostly = (bills.budget?.thinks ?? 0) > USUAL_THOUGHTS;
    // Such a model may leave no room for an opening either, since the ruling comes first.
    const { thinks = 0, perDebate = 0 } = bills.budget ?? {};
    if (isCostly && debate.snapshot.tokens + 2 * thinks > perDebate) return undefined;
    const rounds = schedule.modelOutage || isCostly ? 1 : 2;
    const turns = entriesOf(debate, "argued").filter(({ round }) => round <= rounds).length;
    return turns === rounds * this.plan.options
      ? undefined
      : { invariant: "each advocate is heard", detail: `${turns} turns` };
  }

  /** Only a lone clerk can know all that was spent, and only while GitHub shows it what it wrote. */
  #checkBill(number: number, debate: Debate) {
    const { world } = this;
    const { bills, kills, schedule } = world;
    if (entriesOf(debate, "model_failed").some(({ holds }) => holds)) world.count("hearing held by its model");
    if (bills.budget) world.count("hearing on a tight budget");
    if (schedule.clerks.length > 1 || schedule.longOutage || schedule.faults.some(({ kind }) => kind !== "crash"))
      return;
    const billed = bills.totals.get(number) ?? 0;
    // What a killed turn spent on look-ups is an estimate.
    if (billed > debate.snapshot.tokens && !(kills > 0 && bills.budget)) {
      world.violate("calls that died are counted", `#${number} cost ${billed}, and shows ${debate.snapshot.tokens}`);
    }
    if (kills > 0) return;
    const said = debate.transcript.map((entry) => "text" in entry && entry.text);
    const lost = bills.answers.find((answer) => answer.debate === number && !said.includes(answer.text));
    if (lost) world.violate("a finished answer is recorded", `"${lost.text}" is not in #${number}`);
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

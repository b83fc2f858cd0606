import { isDeepStrictEqual } from "node:util";
import type { SignoffPlan } from "./schedule.ts";
import type { Violation, World } from "./world.ts";

const DECIDERS = [0, 1, 2].map((position) => `maintainer-decider-${position}`);

/** What the contract makes of the deciders' comments, by their own dates. It shares no code with the rules. */
function expectedOf({ needed, waitSec }: SignoffPlan, comments) {
  const approvals = new Set<string>();
  const open = new Set<number>();
  let [raised, readySince] = [0, undefined];
  for (const { user, body, created_at } of comments) {
    const at = Date.parse(created_at);
    if (readySince !== undefined && (waitSec === 0 || at > readySince + waitSec * 1000)) break;
    const [, kind, number] = body.split(" ");
    if (kind === "approve") approvals.add(user.login);
    if (kind === "unapprove") approvals.delete(user.login);
    if (kind === "concern") open.add(++raised);
    if (kind === "resolve") open.delete(Number(number));
    readySince = approvals.size >= needed && open.size === 0 ? (readySince ?? at) : undefined;
  }
  return { approvals: [...approvals], finalAt: readySince && readySince + waitSec * 1000 };
}

/** One `/court propose` on a pull request, which three deciders approve, object to and at last let through. */
export class Signoff {
  #number = 0;
  /** The author of each concern that has not been withdrawn. */
  readonly #concerns: (string | undefined)[] = [];
  /** Each `/court approve`, and when it was edited away or deleted. */
  readonly #approvals: { id: number; login: string; goneAt?: number }[] = [];
  readonly #reviews: { anchor: string; at: number }[] = [];

  constructor(
    readonly world: World,
    readonly plan: SignoffPlan,
  ) {}

  get numbers(): number[] {
    return [this.#number];
  }

  async perform() {
    const { world, plan } = this;
    const { afterthoughts } = world.schedule;
    this.#number = world.github.openPull(world.person(DECIDERS[0]), "Cups?").number;
    this.#say(DECIDERS[0], "propose Mugs");
    while (!this.#debate) await world.clock.sleep(1_000);
    world.count("sign-off");
    for (const { kind, who, after } of plan.moves) {
      await world.clock.sleep(after * 1000);
      this.#move(kind, DECIDERS[who]);
    }
    if (afterthoughts) return this.#thinkAgain(afterthoughts);
    for (const author of this.#concerns) if (author) this.#move("resolve", author);
    for (const login of DECIDERS) this.#move("approve", login);
  }

  checkSafety() {
    const { world } = this;
    const signedOff = this.#debate?.lastWord?.signedOff;
    if (!signedOff) return;
    if (world.schedule.afterthoughts) return this.#checkGrounds(signedOff);
    const expected = expectedOf(
      this.plan,
      world.github.comments(this.#number).filter(({ body }) => body.startsWith("/court")),
    );
    const names = signedOff.by.map(({ login }) => login);
    if (signedOff.at !== expected.finalAt) {
      world.violate("nothing becomes final over an open concern", `final at ${signedOff.at}, not ${expected.finalAt}`);
    }
    // With no wait, approvals that arrive together with the deciding one count too.
    const counted = this.plan.waitSec === 0 ? names.slice(0, expected.approvals.length) : names;
    if (!isDeepStrictEqual(counted, expected.approvals) || new Set(names).size < names.length) {
      world.violate("no approval is lost or counted twice", `${names}, not ${expected.approvals}`);
    }
  }

  get unmet(): Violation | undefined {
    const isFinal = this.#debate?.snapshot.outcome?.state === "confirmed";
    return isFinal ? undefined : { invariant: "a debate reaches its end", detail: "the sign-off is not final" };
  }

  get #debate() {
    return this.#number ? this.world.truthOf(this.#number).debate : undefined;
  }

  /** Court learns of these only by reading again, so the deciders then go by what it says is missing. */
  async #thinkAgain(afterthoughts) {
    const { clock, github } = this.world;
    for (const { kind, who, after } of afterthoughts) {
      await clock.sleep(after * 1000);
      const [login, account] = [DECIDERS[who], this.world.person(DECIDERS[who])];
      this.world.trace(() => `${login} has an afterthought: ${kind}`);
      if (kind === "review") {
        const { id } = github.addReview(account, this.#number, "/court concern Too hot.");
        this.#reviews.push({ anchor: `pullrequestreview-${id}`, at: clock.now });
        this.world.count("concern in a review");
        continue;
      }
      for (const approval of this.#approvals.filter((each) => each.login === login && !each.goneAt)) {
        if (kind === "edit") github.editComment(account, approval.id, "On second thoughts, no.");
        else github.deleteComment(account, approval.id, { quietly: true });
        approval.goneAt = clock.now;
        this.world.count(kind === "edit" ? "approval edited away" : "approval deleted");
      }
    }
    for (let seen: unknown; this.unmet; ) {
      await clock.sleep(40_000);
      const { chain, debate } = this.world.truthOf(this.#number);
      if (seen === chain.links.at(-1)?.record.nonce || !this.unmet) continue;
      seen = chain.links.at(-1)?.record.nonce;
      const { open = [], approvals = [] } = debate.snapshot.signoff;
      for (const { number, byId } of open) this.#say(debate.members[byId].login, `resolve ${number}`);
      const signed = approvals.map((id) => debate.members[id].login);
      for (const login of DECIDERS) if (!signed.includes(login)) this.#say(login, "approve");
    }
  }

  /** Whatever happened before the decision's own date was there to be read when it was made final. */
  #checkGrounds({ by, at }) {
    const { world } = this;
    const { chain, debate } = world.truthOf(this.#number);
    const { cursor } = chain.links.find(({ post }) => post.id === debate.lastWord.commentId).record;
    const standing = this.#approvals.filter(({ id, goneAt = at }) => id <= cursor && goneAt >= at);
    const gone = by.find(({ login }) => !standing.some((approval) => approval.login === login));
    if (gone) world.violate("an approval that is gone does not count", gone.login);
    const isAnswered = (anchor) => debate.concerns.some(({ review, answers }) => review === anchor && answers[0]);
    const unheard = this.#reviews.find((review) => review.at < at && !isAnswered(review.anchor));
    if (unheard) world.violate("nothing becomes final over an open concern", unheard.anchor);
  }

  #move(kind: string, login: string) {
    if (kind === "concern") this.#concerns.push(login);
    if (kind !== "resolve") return this.#say(login, kind === "concern" ? "concern Too big." : kind);
    const own = this.#concerns.indexOf(login);
    if (own < 0) return;
    this.#concerns[own] = undefined;
    this.#say(login, `resolve ${own + 1}`);
  }

  #say(login: string, command: string) {
    const { id } = this.world.github.addComment(this.world.person(login), this.#number, `/court ${command}`);
    if (command === "approve") this.#approvals.push({ id, login });
    this.world.trace(() => `${login} comments ${id} on #${this.#number}: ${command}`);
  }
}

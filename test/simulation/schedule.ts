import fc from "fast-check";

/** Faults and remarks fall within this time. After it, and once the last fault has passed, GitHub behaves. */
export const STORM_SEC = 60;

const between = (min: number, max: number) => fc.noShrink(fc.integer({ min, max }));
const oneOf = <const T>(...values: T[]) => fc.noShrink(fc.constantFrom(...values));
/** Shrinks to false. */
const oneIn = (n: number) => fc.integer({ min: 1, max: n }).map((drawn) => drawn === n);
const sometimes = <T>(n: number, value: fc.Arbitrary<T>) =>
  fc.tuple(oneIn(n), value).map(([happens, drawn]) => (happens ? drawn : undefined));
const listOf = <T>(item: fc.Arbitrary<T>, minLength: number, maxLength: number) =>
  fc.array(item, { minLength, maxLength, size: "max" });
const record = <T>(shape: { [Key in keyof T]: fc.Arbitrary<T[Key]> }) => fc.record(shape, { noNullPrototype: true });

/** Each strikes the clerk's next request of the right sort. */
export const REQUEST_FAULTS = [
  "crash before a write",
  "crash after a write",
  "crash during a read",
  "write fails",
  "write lands but answers 5xx",
  "write lands after a timeout",
  "read fails",
  "read times out",
  "answer to an agent lost",
] as const;

/** Each begins on time and lasts for a spell. */
export const SPELLS = [
  "crash",
  "read lag",
  "outage",
  "403 primary limit",
  "403 secondary limit",
  "429 limit",
  "replies cut off",
] as const;

const WRITES_IN_DOUBT = ["write lands but answers 5xx", "write lands after a timeout"] as const;

// Most of a debate's writes come early, and so do most faults.
const second = fc.noShrink(fc.oneof(between(0, 5), between(0, 25), between(0, STORM_SEC)));

const fault = record({
  kind: oneOf(...REQUEST_FAULTS, ...SPELLS, ...WRITES_IN_DOUBT, "read lag"),
  at: second,
  /** Counted round the clerks that there are. */
  clerk: between(0, 5),
  /** How long a spell lasts, a clerk stays down, or a write is late. */
  sec: between(1, 30),
});

/** How an agent makes a retry known. */
const AGENTS = ["agent with turn_id", "agent with key", "plain agent"] as const;

const debate = record({
  owner: oneOf(...AGENTS, "person by issue", "person by comment", "person by label"),
  seats: listOf(record({ kind: oneOf(...AGENTS, "person", "person", "house"), missesTurns: oneIn(6) }), 2, 3),
  rounds: oneIn(4).map((longer) => (longer ? 2 : 1)),
  guided: oneIn(5),
  ownerModerates: oneIn(3),
  /** Onlookers' comments at the top. Nearly a page of them puts the page's end among the records. */
  gallery: sometimes(15, between(92, 99)),
});

const hearing = record({
  options: between(2, 3),
  /** Its issue has other comments, so it gets one of its own. */
  beside: oneOf(true, true, false),
  at: second,
});

const signoff = record({
  needed: between(1, 3),
  waitSec: oneOf(0, 10, 20),
  /** What the three deciders do once they have seen the proposal, each some seconds after the one before. */
  moves: listOf(
    record({
      kind: oneOf("approve", "approve", "concern", "resolve", "unapprove"),
      who: between(0, 2),
      after: between(0, 14),
    }),
    1,
    8,
  ),
});

const remark = record({
  kind: oneOf("question", "status", "typo", "chat", "agent's question"),
  at: second,
  debate: between(0, 1),
});

const revocation = record({
  by: oneOf("command", "operator", "the agent itself"),
  /** Counted from when every clerk could know the key. */
  after: between(0, 30),
});

export const schedules = record({
  /** Seeds latencies, thinking times, and which clerk a call reaches. */
  jitter: between(1, 2 ** 30),
  clerks: listOf(oneOf("app", "app", "token", "action"), 1, 3),
  /** Each clerk posts as an account of its own, named in the config. */
  ownAccounts: oneIn(4),
  /** The repo has none of Court's labels yet. */
  firstDebate: oneIn(8),
  deletesDuringPaging: oneIn(2),
  limits: oneIn(2),
  models: oneIn(2),
  debate,
  /** A second debate, and what goes wrong with it for good. */
  neighbour: sometimes(
    5,
    record({ debate, breaks: oneOf("never", "writes forbidden", "5xx", "timeouts", "newer record"), at: second }),
  ),
  webhooks: record({ lost: oneIn(2), doubled: oneIn(2), reordered: oneIn(2) }),
  remarks: listOf(remark, 0, 3),
  faults: listOf(fault, 0, 10),
  /** Held beside the debates, where there are models. */
  hearing: sometimes(2, hearing),
  signoff: sometimes(4, signoff),
  /** Two agents register, where there is a server, and one loses its key. */
  revocation: sometimes(3, revocation),
  /** The config names a folder for decision records. */
  filing: oneIn(3),
  /** Tokens for one debate and for the repo, where a call costs ten. No hearing is held on so little. */
  caps: sometimes(4, record({ perDebate: between(10, 50), perRepo: between(10, 70) })),
  /** How far the clerks' clock is ahead of GitHub's. */
  skewSec: sometimes(4, between(-600, 600)),
  /** When a bot comments on more than a page of other issues. */
  floodAt: sometimes(16, second),
  /** No clerk reaches GitHub. */
  longOutage: sometimes(12, record({ at: second, minutes: between(2, 15) })),
  /** Tight caps for hearings whose calls are of life size, what a call thinks, and how many more are asked for at once. */
  budget: sometimes(
    2,
    record({
      perDebate: between(50_000, 200_000),
      perRepo: between(70_000, 400_000),
      thinks: oneOf(500, 4_000, 4_000, 9_000),
      rivals: oneOf(0, 0, 1, 2),
    }),
  ),
  /** The hearings' provider fails for longer than a call's own retries last. Counted from when they are asked for. */
  modelOutage: sometimes(3, record({ at: between(0, 20), sec: oneOf(3, 20, 20, 20, 100) })),
  /** A clerk is asked to stop, as by SIGTERM, and stays down for a while. */
  stop: sometimes(4, record({ at: second, clerk: between(0, 5), sec: between(1, 30) })),
  /** What the deciders do after their moves, of which no webhook tells. */
  afterthoughts: sometimes(
    2,
    listOf(record({ kind: oneOf("edit", "delete", "review"), who: between(0, 2), after: between(0, 14) }), 1, 3),
  ),
  /** A proposal is questioned and heard again, where there are models and tokens to spare. */
  answerBack: sometimes(3, record({ by: oneOf("maintainer", "maintainer", "agent"), isPrivate: oneIn(2), at: second })),
});

type Drawn<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
export type Schedule = Drawn<typeof schedules>;
export type Plan = Drawn<typeof debate>;
export type HearingPlan = Drawn<typeof hearing>;
export type AnswerBackPlan = NonNullable<Schedule["answerBack"]>;
export type SignoffPlan = Drawn<typeof signoff>;
export type RevocationPlan = Drawn<typeof revocation>;
export type Fault = Omit<Drawn<typeof fault>, "kind"> & { kind: Drawn<typeof fault>["kind"] | "outage of minutes" };
export type Remark = Drawn<typeof remark>;

export function scheduleOf(seed: number): Schedule {
  return fc.sample(schedules, { seed, numRuns: 1, unbiased: true })[0];
}

/** The smallest schedule to be had from this seed's that still fails. */
export async function shrink(seed: number, fails: (schedule: Schedule) => Promise<boolean>): Promise<Schedule> {
  const property = fc.asyncProperty(schedules, async (schedule) => !(await fails(schedule)));
  const { counterexample } = await fc.check(property, { seed, numRuns: 1, unbiased: true });
  if (!counterexample) throw new Error(`Seed ${seed} did not fail a second time: the simulation is not deterministic`);
  return counterexample[0];
}

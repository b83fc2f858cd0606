import type { Fault, Plan, Schedule, SignoffPlan } from "./schedule.ts";

export interface Mutation {
  /** Its number, if it is one of the six for writing. */
  rule?: number;
  without: string;
  file: string;
  /** Must occur exactly once in the file. */
  find: string;
  replace: string;
  /** What the rule guards against. `npm test` has time only for schedules full of it, and the soak does without. */
  bait: { fault: Fault["kind"]; seats: Plan["seats"][number]["kind"]; gallery?: number; signoff?: SignoffPlan };
}

export function baited(schedule: Schedule, { bait }: Mutation): Schedule {
  const seats = [1, 2, 3].map(() => ({ kind: bait.seats, missesTurns: false }));
  return {
    ...schedule,
    clerks: ["app", "token"],
    debate: { ...schedule.debate, owner: "agent with key", seats, gallery: bait.gallery },
    neighbour: undefined,
    hearing: undefined,
    signoff: bait.signoff,
    deletesDuringPaging: true,
    faults: Array.from({ length: 12 }, (_, n) => ({
      kind: bait.fault,
      at: n * 3,
      clerk: n,
      sec: bait.signoff ? 30 : 1,
    })),
  };
}

/** Each takes one of the rules for writing safely out of the source. The simulation must notice. */
export const MUTATIONS: Mutation[] = [
  {
    rule: 2,
    without: "the first of two rival records winning",
    file: "src/store/chain.ts",
    find: "return link.record.index > last.record.index && covers;",
    replace: "return true;",
    bait: { fault: "write lands after a timeout", seats: "agent with turn_id" },
  },
  {
    rule: 3,
    without: "waiting for the list to show that a record counts",
    file: "src/store/append.ts",
    find: "await readUntilListed(thread, posted.id);",
    replace: "await thread.readNew(); return true;",
    bait: { fault: "read lag", seats: "agent with turn_id" },
  },
  {
    rule: 4,
    without: "looking for the nonce of a write that failed",
    file: "src/store/append.ts",
    find: "!== before?.record.nonce) return counts();",
    replace: "!== before?.record.nonce) return false;",
    bait: { fault: "write lands but answers 5xx", seats: "plain agent" },
  },
  {
    rule: 4,
    without: "the lower of two issues with one nonce winning",
    file: "src/clerk/repo/debate-index.ts",
    find: "(this.#originals.get(nonce) ?? number) < number",
    replace: "false",
    bait: { fault: "write lands after a timeout", seats: "person" },
  },
  {
    rule: 5,
    without: "the stored turn_id",
    file: "src/debate/rules/speaking.ts",
    find: "speeches.find((entry) => entry.turnId === turnId)",
    replace: "undefined",
    bait: { fault: "answer to an agent lost", seats: "agent with turn_id" },
  },
  {
    rule: 5,
    without: "the stored Idempotency-Key",
    file: "src/api/local/debates.ts",
    find: "writer.commit(draft, { key, moverId: by.id })",
    replace: "writer.commit(draft, { moverId: by.id })",
    bait: { fault: "answer to an agent lost", seats: "agent with key" },
  },
  {
    rule: 6,
    without: "reading pages last to first",
    file: "src/github/comments.ts",
    find: "let page = Math.max(1, Math.ceil(expected / PAGE_SIZE));",
    replace: `const forwards = [];
      for (let next = 1, last = 1; next <= last; next += 1) {
        const { items, lastPage } = await this.#page(issue, next);
        forwards.push(...items);
        last = lastPage;
      }
      return forwards;
      let page;`,
    bait: { fault: "crash", seats: "agent with turn_id", gallery: 93 },
  },
  {
    without: "counting the comments before a wait is taken to have ended",
    file: "src/clerk/issue/reconcile.ts",
    find: "endsWait && (await hasMissedComments(writer))",
    replace: "false",
    bait: {
      fault: "read lag",
      seats: "person",
      signoff: {
        needed: 1,
        waitSec: 10,
        moves: [
          { kind: "approve", who: 0, after: 0 },
          { kind: "concern", who: 1, after: 9 },
        ],
      },
    },
  },
];

import { isDeepStrictEqual } from "node:util";
import type { Debate } from "../../src/debate/state/debate.ts";
import { deadlineOf } from "../../src/debate/state/standing.ts";
import type { Testimony } from "./cast.ts";
import type { Play } from "./play.ts";
import { TURN_SEC, type Violation, type World } from "./world.ts";

/** How long a create with no key is still taken for a retry. */
const CREATE_RETRY_MS = 120_000;

const textOf = (entry) => (entry && "text" in entry ? entry.text : undefined);
const outline = ({ transcript }: Debate) => transcript.map((entry) => `${entry.seq} ${entry.type} ${entry.commentId}`);

export function isSameState(a: Debate | undefined, b: Debate | undefined) {
  const stateOf = (debate?: Debate) => debate && [debate.snapshot, debate.transcript, debate.members, debate.lastWord];
  return isDeepStrictEqual(stateOf(a), stateOf(b));
}

/** The records that carry out, or answer, the one command that `login` gave. */
export function answersTo(world: World, { number, login }: Testimony["commands"][number]) {
  return world
    .truthOf(number)
    .chain.links.filter(({ record: { events }, prose }) =>
      events.length > 0
        ? events.some((event) => "by" in event && event.by.login === login)
        : prose.includes(`@${login}`),
    );
}

function checkAcknowledged(world: World, { acknowledged }: Testimony) {
  for (const { number, text, entry } of acknowledged) {
    const stored = world.truthOf(number).debate?.transcript.find(({ seq }) => seq === entry?.seq);
    if (textOf(stored) !== text || stored?.commentId !== entry?.commentId) {
      world.violate(
        "an acknowledged argument is in the transcript",
        `"${text}" is not message ${entry?.seq} of #${number}`,
      );
    }
  }
}

function checkNoDoubles(world: World, { plainSeats }: Testimony, number: number) {
  const transcript = world.truthOf(number).debate?.transcript ?? [];
  for (const [position, entry] of transcript.entries()) {
    const earlier = transcript.slice(0, position).findLastIndex((other) => textOf(other) === textOf(entry));
    if (!textOf(entry) || earlier < 0) continue;
    // With neither a turn_id nor a key, the same text is a retry only until someone else has spoken.
    const isPlain = "speakerId" in entry && plainSeats.has(entry.speakerId);
    const between = transcript.slice(earlier, position);
    if (isPlain && between.some((other) => "speakerId" in other && other.speakerId !== entry.speakerId)) {
      world.count("plain retries taken as new");
    } else {
      const invariant = entry.type === "asked" ? "a command takes effect at most once" : "no argument is there twice";
      world.violate(invariant, `"${textOf(entry)}" is twice in #${number}`);
    }
  }
  const untrue = transcript.find(({ type }) => type === "gap" || type === "undone");
  if (untrue) world.violate("no record is taken for deleted", `#${number} has "${untrue.type}" at ${untrue.seq}`);
}

function checkShown(world: World, { shown }: Testimony) {
  for (const [debate, number] of shown) {
    const final = world.truthOf(number).debate;
    if (!final || !isDeepStrictEqual(outline(debate), outline(final).slice(0, debate.transcript.length))) {
      world.violate("what a reader was shown stays true", `#${number} was shown as ${outline(debate).join(", ")}`);
    }
  }
}

function checkRules(world: World) {
  for (const { number, debate, chain } of world.debates) {
    if (debate.snapshot.settings.turnTimeoutSec !== TURN_SEC) {
      world.violate("no rule comes from a config that failed to load", `#${number} has the default time for a turn`);
    }
    for (const [position, { record, post }] of chain.links.entries()) {
      const [first] = record.events;
      const before = chain.links.slice(0, position).findLast((link) => link.record.snapshot);
      if (!before || first?.type !== "skipped" || first.reason !== "deadline") continue;
      if (post.createdAt < (deadlineOf(before.record.snapshot, before.post.createdAt) ?? 0)) {
        world.violate("no turn ends before its time", `record ${record.index} of #${number}`);
      }
    }
  }
}

/** Each decision of a maintainer ends as one pull request that adds one file, and its debate links it. */
export function findUnfiled(world: World): Violation | undefined {
  const { git } = world.github;
  for (const { number, debate } of world.schedule.filing ? world.debates : []) {
    if (!debate.lastWord?.byMaintainer || world.breakageOf(number)) continue;
    const branch = `court/decision-${number}`;
    const added = Object.keys(git.filesAt(branch)).filter((path) => !(path in git.filesAt()));
    // Not promised: two attempts at one record can number it differently if another is filed between them.
    const isDoubled = added.length > 1 && git.pulls.length > 1 && added.includes(debate.filing?.path ?? "");
    const filed = {
      path: isDoubled ? debate.filing?.path : added.join(" and "),
      url: git.pulls.find((pull) => pull.branch === branch)?.url,
    };
    if (!isDeepStrictEqual(debate.filing, filed)) {
      const detail = `#${number} says ${JSON.stringify(debate.filing)}, and GitHub has ${JSON.stringify(filed)}`;
      return { invariant: "a decision is filed once", detail };
    }
  }
}

/** What must hold at every moment. Since records are never taken back, it is enough to look at the end. */
export function checkSafety(world: World, testimony: Testimony, plays: Play[]) {
  checkAcknowledged(world, testimony);
  for (const { number } of plays) if (number) checkNoDoubles(world, testimony, number);
  checkShown(world, testimony);
  checkRules(world);
  for (const command of testimony.commands) {
    if (answersTo(world, command).length > 1) world.violate("a command takes effect at most once", command.login);
  }
}

/** The issues that hold this debate besides the one that its owner was given. */
export function copiesOf(world: World, { question, number, plan, openingMs }: Play): number[] {
  if (plan.owner !== "agent with key" && openingMs > CREATE_RETRY_MS) return [];
  const others = world.github.issues.filter((issue) => issue.title === question && issue.number !== number);
  return others.map((issue) => issue.number).filter((other) => world.truthOf(other).debate);
}

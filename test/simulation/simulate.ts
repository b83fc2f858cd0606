import { Sweeper } from "../../src/clerk/sync/sweep.ts";
import { forgetGitHubTime } from "../support/clock.ts";
import { answerBackIn } from "./answer-back.ts";
import { Testimony } from "./cast.ts";
import { EPOCH } from "./clock.ts";
import { hearingsIn } from "./hearing.ts";
import { Host } from "./host.ts";
import { answersTo, checkSafety, copiesOf, findUnfiled, isSameState } from "./invariants.ts";
import { hasEnded, Play } from "./play.ts";
import { Revocation } from "./revocation.ts";
import { type Schedule, STORM_SEC } from "./schedule.ts";
import { Signoff } from "./signoff.ts";
import { type Violation, World } from "./world.ts";

/** Virtual time for a debate of a few minutes to end, and for its clerks to come to rest. */
const PATIENCE_MS = 3_600_000;
/** Longer than a sweep's interval, a webhook's delay and a write's lateness. */
const QUIET_MS = 55_000;
/** More than a page. */
const FLOOD = 120;

export interface Outcome {
  violation: Violation | undefined;
  counts: Record<string, number>;
}

/** One run. It takes over the global clock, so runs in one thread must not overlap. */
export async function simulate(schedule: Schedule, log?: (line: string) => void): Promise<Outcome> {
  const world = new World(schedule, log);
  await world.clock.run(() => direct(world));
  return { violation: world.violation, counts: world.counts };
}

async function direct(world: World) {
  const { clock, hosts, schedule } = world;
  const testimony = new Testimony();
  const plans = [schedule.debate, schedule.neighbour?.debate].filter((plan) => plan !== undefined);
  const plays = plans.map((plan, position) => new Play(world, testimony, ["tea", "coffee"][position], plan));
  const healthy = schedule.neighbour?.breaks === "never" ? plays : plays.slice(0, 1);

  forgetGitHubTime();
  for (const host of hosts) host.start();
  brewStorm(world);
  const busy = new Set<Promise<void>>();
  const asides = [
    ...hearingsIn(world),
    answerBackIn(world),
    schedule.signoff && new Signoff(world, schedule.signoff),
    schedule.revocation && world.servers.length > 0 && new Revocation(world, schedule.revocation),
  ].filter((aside) => typeof aside === "object");
  const begin = (play: Play | undefined, part: Promise<void>) => {
    if (!play || healthy.includes(play)) busy.add(part);
    part.then(
      () => busy.delete(part),
      (error) => world.violate("every player gets an answer", error.stack),
    );
  };
  for (const play of plays) begin(play, play.perform());
  for (const [position, remark] of schedule.remarks.entries()) {
    const play = plays[remark.debate % plays.length];
    begin(play, play.remark(remark, position));
  }
  for (const aside of asides) begin(undefined, aside.perform());
  if (plays.length > healthy.length) void breakDebate(world, plays[1]);

  const unmet = async () =>
    asides.find((aside) => aside.unmet)?.unmet ??
    (await firstUnmet(world, testimony, healthy)) ??
    unfinished(busy.size > 0);
  await clock.sleep(STORM_SEC * 1000);
  let left = await unmet();
  while (left && !world.violation && clock.elapsed < PATIENCE_MS) {
    await clock.sleep(15_000);
    left = await unmet();
  }
  checkSafety(world, testimony, plays);
  for (const aside of asides) aside.checkSafety?.();
  if (left) world.violate(left.invariant, left.detail);
  if (!world.violation)
    await reconcileAgain(world, [
      ...healthy.map(({ number = 0 }) => number),
      ...asides.flatMap(({ numbers }) => numbers),
    ]);
  for (const host of hosts) host.stop();
  if (world.github.git.pulls.length > 0) world.count("decision filed");
}

function brewStorm(world: World) {
  const { clock, hosts, schedule, github } = world;
  const at = (second: number, happen: () => void) => clock.after(second * 1000 + world.random(1000), happen);
  for (const fault of schedule.faults) at(fault.at, () => hosts[fault.clerk % hosts.length].line.inject(fault));
  const { longOutage, floodAt, skewSec, stop, modelOutage } = schedule;
  if (stop) at(stop.at, () => hosts[stop.clerk % hosts.length].terminate(stop.sec));
  if (modelOutage) {
    at((schedule.hearing?.at ?? 0) + modelOutage.at, () => {
      world.modelIsDown = true;
      clock.after(modelOutage.sec * 1000, () => (world.modelIsDown = false));
    });
  }
  if (skewSec) world.count("clock skew");
  if (longOutage) {
    const outage = { kind: "outage of minutes", sec: longOutage.minutes * 60 };
    at(longOutage.at, () => hosts.map(({ line }) => line.inject(outage)));
  }
  if (floodAt === undefined) return;
  at(floodAt, () => {
    world.count("flood");
    const [bot, quietly] = [world.person("chatter"), { quietly: true }];
    for (let count = 0; count < FLOOD; count += 1) {
      github.addComment(bot, github.openIssue(bot, { title: "Bump", body: "" }, quietly).number, "Stale.", quietly);
    }
  });
}

function unfinished(isBusy: boolean): Violation | undefined {
  return isBusy ? { invariant: "every player gets an answer", detail: "one is still waiting" } : undefined;
}

async function breakDebate(world: World, play: Play) {
  const { at = 0, breaks: how = "" } = world.schedule.neighbour ?? {};
  await world.clock.sleep(at * 1000);
  while (!play.number) await world.clock.sleep(1_000);
  world.broken = { number: play.number, how };
  world.count("broken debate");
  world.trace(() => `#${play.number} breaks: ${how}`);
  if (how === "newer record")
    world.github.addComment(world.hosts[0].line.account, play.number, "<!-- court:99 e30 -->");
}

/** What must come true in the end, with no prompting. */
async function firstUnmet(world: World, testimony: Testimony, healthy: Play[]): Promise<Violation | undefined> {
  for (const play of healthy) {
    const { number, name } = play;
    const debate = number ? world.truthOf(number).debate : undefined;
    if (!number || !debate || !hasEnded(debate.snapshot)) {
      return { invariant: "a debate reaches its end", detail: `${name} is at "${debate?.snapshot.step.kind}"` };
    }
    const [copy] = copiesOf(world, play);
    if (copy) return { invariant: "one request opens one debate", detail: `#${number} and #${copy}` };
    const ignored = testimony.commands.find((command) => command.number === number && !answersTo(world, command)[0]);
    if (ignored) return { invariant: "every command is answered", detail: ignored.login };
  }
  const undone = findUnfiled(world) ?? findRestless(world);
  if (undone) return undone;
  for (const server of world.servers) {
    for (const { number = 0 } of healthy) {
      const answer = await server.call(({ api }) => api.get(number));
      if ("value" in answer && isSameState(answer.value, world.truthOf(number).debate)) continue;
      return { invariant: "every reader reaches the same state", detail: `${server.name} differs on #${number}` };
    }
  }
  // Those reads took time, in which a server that was still starting may have found work.
  return findRestless(world);
}

function findRestless(world: World): Violation | undefined {
  const lastWriteAt = world.writes.at(-1)?.at ?? 0;
  const restless = world.hosts.find(({ kind, clerk, cleanRunAt }) =>
    kind === "action" ? cleanRunAt <= lastWriteAt : !clerk || !world.isAtRest(clerk),
  );
  const { at = 0, minutes = 0 } = world.schedule.longOutage ?? {};
  const reachableAt = EPOCH + (at + minutes * 60) * 1000;
  if (restless || world.clock.now < Math.max(lastWriteAt, reachableAt) + QUIET_MS) {
    return { invariant: "the clerks come to rest", detail: restless?.name ?? `${world.writes.at(-1)?.what}` };
  }
}

/** Every server reads everything again, and so does a clerk that has never seen the repo. */
async function reconcileAgain(world: World, numbers: number[]) {
  const before = world.writes.length;
  world.trace(() => "Reconciling again");
  const lookAgain = async (clerk) => {
    for (const number of numbers) clerk.workers.attend(number).look("all");
    await clerk.workers.settle();
  };
  for (const server of world.servers) await server.call(({ clerk }) => lookAgain(clerk));
  const newcomer = new Host(world, "newcomer", "action", world.hosts[0].line.account);
  const read = await newcomer.runOnce(async (clerk) => {
    await new Sweeper(clerk).begin();
    await lookAgain(clerk);
    return Promise.all(numbers.map((number) => clerk.context.read(number)));
  });
  const differs = numbers.find((number, position) => !isSameState(read?.[position], world.truthOf(number).debate));
  if (differs) world.violate("every reader reaches the same state", `a new clerk differs on #${differs}`);
  if (world.writes[before]) world.violate("a second reconcile writes nothing", world.writes[before].what);
}

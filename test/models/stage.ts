import { onTestFinished } from "vitest";
import { ARBITER, ARCHITECT, houseProfile, PRAGMATIST } from "../../src/debate/personas.ts";
import { pendingWork } from "../../src/debate/state/pending-work.ts";
import { performWork } from "../../src/models/house.ts";
import { readOffer } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { startMockModel } from "../support/mock-model.ts";
import { agent, person, Scene } from "../support/scene.ts";

export const owner = person("maintainer", 1, true);
export const ada = person("ada-l", 2);
export const bob = agent("Bob");
export const cy = agent("Cyrus");

export async function mockModel(options = {}) {
  const mock = await startMockModel(options);
  onTestFinished(() => mock.close());
  return mock;
}

const start = (scene, details = {}) => scene.do(owner, "start", { houseModerator: houseProfile(ARBITER), ...details });

export function houseDebate(options = { format: "duel" }, opening = {}, persona = ARCHITECT) {
  return start(
    new Scene(owner, { pace: "auto", ...options }, opening)
      .do(owner, "seat", { profile: houseProfile(persona), stance: "Postgres" })
      .do(owner, "seat", { profile: houseProfile(PRAGMATIST), stance: "Redis" }),
  );
}

/** A started debate with the arbiter as its moderator. */
export function seated(seats, options = {}, opening = {}) {
  const scene = new Scene(owner, { pace: "auto", ...options }, opening);
  for (const [actor, stance] of seats) scene.do(actor, "join", { stance });
  return start(scene);
}

/** One round between Ada and Bob, with the verdict due. */
export function argued(options = {}, texts = []) {
  const [first = "One database means one backup to test.", second = "Redis keeps latency low under bursts."] = texts;
  const seats = [
    [ada, "Postgres"],
    [bob, "Redis"],
  ];
  return seated(seats, { rounds: 1, ...options })
    .do(ada, "argue", { text: first })
    .do(bob, "argue", { text: second });
}

export function perform(scene, env, { tokenBudget = 500_000, signal = new AbortController().signal, ...given } = {}) {
  const { debate } = scene;
  const usual = {
    materials: { exhibits: [], ...given },
    account: accountWith(tokenBudget),
    tokensLeft: tokenBudget,
    signal,
  };
  return performWork(readOffer(env), { debate, work: pendingWork(debate.snapshot), ...usual });
}

/** Does the work that is due, and makes its move, which the rules must accept. */
export async function play(scene, env, job = {}) {
  const { actorId } = pendingWork(scene.debate.snapshot);
  const { move, failure, tokens } = await perform(scene, env, job);
  if (failure) throw new Error(JSON.stringify(failure));
  scene.do({ profile: scene.debate.members[actorId], maintainer: false }, move.type, { ...move, tokens });
  return move;
}

export async function playOn(scene, env, job = {}) {
  let move;
  while (pendingWork(scene.debate.snapshot)) move = await play(scene, env, job);
  return move;
}

import { setTimeout as pause } from "node:timers/promises";
import { citing, FILES } from "../../test/support/citing.ts";
import { startMockModel } from "../../test/support/mock-model.ts";
import { HOME, isWrite, LATENCY_MS, startGitHub } from "../rig/github.ts";
import { startCourt, until, untilQuiet } from "../rig/process.ts";
import { digits, type Row } from "../row.ts";

const CALL_MS = 2_000;
/** The framing, an opening with one step of look-ups, a rebuttal, and the ruling. */
const CHAIN = 5;
/** The new issue, the link, the framing, six arguments and the ruling. */
const RECORDS = 10;
/** Each waits for the one before: the issue, its comments, the asker's access, the config, the head, its tree, the README and the archive. */
const READS = 8;
const MOST_WRITES = 16;

function sharedStart(a: string, b: string) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** Only a request that has been answered can be in a provider's cache. */
function cachedShare(requests, of: (request) => boolean) {
  const counted = requests.filter(of);
  const cached = counted.map(({ text, at }) =>
    Math.max(0, ...requests.filter((other) => other.at + CALL_MS <= at).map((other) => sharedStart(text, other.text))),
  );
  const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
  return `${digits((100 * sum(cached)) / sum(counted.map(({ text }) => text.length)))}%`;
}

export const hearing: Row = async () => {
  const github = await startGitHub({ latencyMs: LATENCY_MS, files: FILES });
  const model = await startMockModel({
    async reply(request, usual) {
      request.at = performance.now();
      await pause(CALL_MS);
      return citing(request, usual);
    },
  });
  const court = await startCourt(github, model.env);
  github.sendWebhooksTo(court.url);
  const { number } = await github.call("POST", `/repos/${HOME}/issues`, { title: "Retries", body: "They spin." });
  const say = (body: string) => github.call("POST", `/repos/${HOME}/issues/${number}/comments`, { body });
  await say("Whatever we pick must run on Node 20.");
  await untilQuiet(github);

  const [from, began] = [github.log.length, Date.now()];
  const ruling = () => github.log.slice(from).find((seen) => isWrite(seen) && seen.body?.includes("⚖️ Ruling"));
  await say("/court debate Keep vs Replace vs Wrap");
  await until(() => ruling() !== undefined);
  await untilQuiet(github);

  const [took, least] = [(ruling()?.at ?? 0) - began, CHAIN * CALL_MS + (READS + RECORDS * 2) * LATENCY_MS];
  const writes = github.log.slice(from).filter(isWrite).length;
  const deciding = await github.during(async () => {
    await github.call("POST", `/repos/${HOME}/issues/${number + 1}/comments`, { body: "/court confirm" });
    await untilQuiet(github);
  });
  // The hearing's board is its issue's body, so the only comments that are edited are the source's.
  const toSource = deciding.filter(
    (seen) => isWrite(seen) && new RegExp(`/issues/(comments|${number})\\b`).test(seen.path),
  );
  return [
    {
      measure: "from `/court debate` to the ruling, three options",
      court: `${digits(took / 1000, 1)} s, ${digits(took / least, 2)}×`,
      baseline: `${digits(least / 1000, 1)} s: ${CHAIN} calls in a chain, ${READS} reads, ${RECORDS} records`,
      target: { text: "at most 1.15×", met: took / least <= 1.15 },
    },
    {
      measure: "its writes: source, board and labels included",
      court: String(writes),
      baseline: `${RECORDS + 1} records`,
      target: { text: `at most ${MOST_WRITES}`, met: writes <= MOST_WRITES },
    },
    {
      measure: "writes to its source when it is confirmed",
      court: String(toSource.length),
      target: { text: "1", met: toSource.length === 1 },
    },
    {
      measure: "share of the advocates' prompts that a provider can cache",
      court: cachedShare(model.requests, ({ kind }) => kind === "turn"),
    },
    {
      measure: "the same for requests after a look-up",
      court: cachedShare(model.requests, ({ results }) => results.length > 0),
    },
  ];
};

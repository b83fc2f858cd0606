import { citing, FILES } from "../../test/support/citing.ts";
import { startMockModel } from "../../test/support/mock-model.ts";
import { HOME, isWrite, startGitHub } from "../rig/github.ts";
import { startCourt, until, untilQuiet } from "../rig/process.ts";
import type { Figure, Row } from "../row.ts";

export const followUp: Row = async () => {
  const github = await startGitHub({ latencyMs: 0, files: FILES });
  const model = await startMockModel({ reply: citing });
  const court = await startCourt(github, model.env);
  github.sendWebhooksTo(court.url);
  const { number } = await github.call("POST", `/repos/${HOME}/issues`, { title: "Retries", body: "They spin." });
  const say = async (issue: number, body: string, awaited = "") => {
    const from = github.log.length;
    await github.call("POST", `/repos/${HOME}/issues/${issue}/comments`, { body });
    if (awaited)
      await until(() => github.log.slice(from).some((seen) => isWrite(seen) && seen.body?.includes(awaited)));
    await untilQuiet(github);
  };
  await say(number, "Whatever we pick must run on Node 20.");
  await say(number, "/court debate Keep vs Replace", "⚖️ Ruling");

  const costOn = async (issue: number) => {
    model.requests.length = 0;
    const seen = await github.during(() => say(issue, `/court ask Why not, on #${issue}?`, "It was weighed"));
    return [model.requests.length, seen.filter(isWrite).length];
  };
  const [own, source] = [await costOn(number + 1), await costOn(number)];
  const figures: Figure[] = [
    {
      measure: "model calls and writes for a question after the ruling, with no look-ups",
      court: own.join(" and "),
      target: { text: "1 and 1", met: own.every((count) => count === 1) },
    },
    { measure: "the same on its source, where the answer is repeated", court: source.join(" and ") },
  ];
  return figures;
};

import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import { citing, FILES } from "../../test/support/citing.ts";
import { startMockModel } from "../../test/support/mock-model.ts";
import { TOKEN } from "../../test/support/secrets.ts";
import { generateFiles } from "../rig/big-repo.ts";
import { HOME, isWrite, startGitHub } from "../rig/github.ts";
import { until } from "../rig/process.ts";
import { serveHere } from "../rig/simulation.ts";
import { digits, type Row } from "../row.ts";

const MOST_ADDED = 0.1;
/** Every generated file holds the first, so every file is cleared. */
const LOOKUPS = [{ search: "import" }, { read: "src/deploy.ts" }];

/** The samples that were taken in the finder, or in anything that it called. */
function samplesInFinder({ nodes }: Profiler.Profile) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const count = (id: number, isBelow: boolean): number => {
    const { callFrame, hitCount = 0, children = [] } = byId.get(id);
    const isInside = isBelow || /text\/secrets\/|secretlint/.test(callFrame.url);
    return children.reduce((sum, child) => sum + count(child, isInside), isInside ? hitCount : 0);
  };
  return count(nodes[0].id, false);
}

export const shareOfHearing: Row = async () => {
  const files = { ...generateFiles(1_000), ...FILES, "src/deploy.ts": `const token = "${TOKEN}";\n` };
  const github = await startGitHub({ files });
  const model = await startMockModel({
    reply: (request, usual) =>
      request.kind === "turn" && request.results.length === 0 ? { lookups: LOOKUPS } : citing(request, usual),
  });
  await serveHere(github, "app", { ...model.env, COURT_LIMITS: "off" });
  const { number } = await github.call("POST", `/repos/${HOME}/issues`, { title: "Retries", body: "They spin." });

  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  await github.call("POST", `/repos/${HOME}/issues/${number}/comments`, {
    body: "/court debate Keep vs Replace vs Wrap",
  });
  await until(() => github.log.some((seen) => isWrite(seen) && seen.body?.includes("⚖️ Ruling")));
  const { profile } = await session.post("Profiler.stop");

  const inFinder = samplesInFinder(profile);
  const idle = profile.nodes.find(({ callFrame }) => callFrame.functionName === "(idle)")?.hitCount ?? 0;
  const added = inFinder / (profile.samples.length - idle - inFinder);
  const wasCleared = model.requests.some(({ text }) => text.includes('const token = "[secret]"'));
  return [
    {
      measure: "what finding secrets adds to a hearing whose model answers at once",
      court: `${digits(100 * added, 1)}%`,
      target: { text: "at most 10%", met: wasCleared && added <= MOST_ADDED },
    },
  ];
};

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { readEnvironment } from "../../src/env/environment.ts";
import { listen } from "../../src/server/listen.ts";
import { serveOn } from "../../src/server/serve.ts";
import { cleanText } from "../../src/text/clean.ts";
import { mcpClient } from "../support/agents.ts";
import { startCourt } from "../support/court.ts";
import { startEmulate } from "../support/emulate.ts";

const FOLDER = new URL("../../../shared/data/debates/", import.meta.url);
const load = (file) => JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));

/** Each speaker is its own MCP client, and knows only what the tools return. */
async function replay(url, { question, turns }, options) {
  const speakers = [];
  for (const name of new Set(turns.map((turn) => turn.speaker))) {
    const call = await mcpClient(url);
    const { api_key } = await call("register_agent", { name });
    speakers.push({ name, call: (tool, input) => call(tool, { ...input, api_key }) });
  }
  const [owner, ...others] = speakers;
  const { id: debate_id } = await owner.call("create_debate", { question, ...options });
  for (const { call } of others) await call("join_debate", { debate_id });
  const { participants } = await owner.call("start_debate", { debate_id });

  const sent = [];
  const refusals = [];
  const play = async ({ name, call }) => {
    for (let poll; ; ) {
      const turn = await call("wait_for_turn", { debate_id, poll });
      poll = turn.poll;
      if (turn.status === "concluded") return;
      if (!turn.your_turn) continue;
      const { text, supports } = turns.find((mine) => mine.speaker === name && mine.round === turn.current_round);
      const support_agent_id = participants.find((seat) => seat.name === supports)?.agent_id;
      const post = async (words) => {
        const { seq } = await call("post_argument", {
          debate_id,
          text: words,
          support_agent_id,
          turn_id: turn.turn_id,
        });
        sent[seq - 1] = cleanText(words);
      };
      await post(text).catch((error) => {
        refusals.push(error.message);
        return post(text.slice(0, 15_000));
      });
    }
  };
  await Promise.all(speakers.map(play));

  const messages = [];
  let page = { has_more: true };
  while (page.has_more) {
    page = await owner.call("get_debate", { debate_id, after_seq: page.next_after_seq });
    messages.push(...page.messages);
  }
  expect(messages.slice(0, -1).map((message) => message.text)).toEqual(sent);
  expect(messages.at(-1).kind).toBe("verdict");
  return { debate: page.debate, messages, refusals };
}

const HYBRID = {
  question: "Tabs or spaces?",
  turns: [
    { round: 1, speaker: "Ada", text: "Tabs, as @octocat said in #1." },
    { round: 1, speaker: "Bo", text: "Spaces." },
    { round: 2, speaker: "Ada", text: "Readers choose the width." },
    { round: 2, speaker: "Bo", text: "That convinces me.", supports: "Ada" },
  ],
};

test("an argument with @octocat and #1 mentions and links nothing", async () => {
  const court = await startCourt();
  const { debate } = await replay(court.url, HYBRID, { mode: "hybrid" });
  await court.settle();
  const thread = [await court.github.issue(debate.id), ...(await court.github.comments(debate.id))]
    .map(({ body }) => body)
    .join("\n");
  expect(thread).toContain("octocat");
  expect(thread).not.toMatch(/@octocat|#1\b/);
});

test.each(["app", "token"])("a debate runs through serve on emulate, as %s", async (mode) => {
  const port = await listen("127.0.0.1", 0);
  const github = await startEmulate({ webhookUrl: `${port.url}/api/github/webhooks` });
  const { id: appId, privateKey, webhookSecret } = github.app;
  const variables = {
    GITHUB_API_URL: github.url,
    COURT_REPO: github.repo,
    COURT_REGISTRATION: "open",
    COURT_LIMITS: "off",
  };
  const credentials = mode === "app" ? { appId, privateKey, webhookSecret } : { token: github.tokenFor("alice") };
  const server = await serveOn(
    port,
    readEnvironment({ ...variables, COURT_POLL_SEC: mode === "app" ? "3600" : "0.1" }),
    credentials,
  );
  onTestFinished(() => server.stop().then(github.close));

  const script = existsSync(FOLDER) ? load("quality-or-speed.json") : HYBRID;
  const { debate } = await replay(server.url, script, { mode: "hybrid", rounds: 3 });
  expect(debate).toMatchObject({ consensus: true, current_round: 2 });

  await github.call("alice", "POST", `/issues/${debate.id}/comments`, { body: "/court confirm" });
  const issue = async () => {
    const { state, labels } = await github.call("alice", "GET", `/issues/${debate.id}`);
    return [state, ...labels.map(({ name }) => name).sort()].join(" ");
  };
  await expect
    .poll(issue, { timeout: 20_000 })
    .toBe("closed court court:concluded court:confirmed court:consensus court:votes-unanimous");
});

describe.skipIf(!existsSync(FOLDER))("debates written elsewhere (skipped without ../shared/data)", () => {
  test("each ends in a verdict comment, and every text comes back as sent", { timeout: 90_000 }, async () => {
    const court = await startCourt();
    const results = {};
    for (const file of readdirSync(FOLDER)) {
      const script = load(file);
      const options =
        file === "quality-or-speed.json" ? { mode: "hybrid", rounds: 3 } : { rounds: script.turns.at(-1).round };
      const result = await replay(court.url, script, options);
      expect(result.messages.at(-1).url).toBe((await court.github.comments(result.debate.id)).at(-1).html_url);
      results[file] = result;
    }
    expect(results["quality-or-speed.json"].debate).toMatchObject({ consensus: true, current_round: 2 });
    const refusals = Object.entries(results).flatMap(([file, result]) => result.refusals.map((words) => [file, words]));
    expect(refusals).toEqual(Array(2).fill(["rest-or-graphql.json", expect.stringContaining("20000")]));
  });
});

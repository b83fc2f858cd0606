import { describe, expect, test } from "vitest";
import { postComment } from "../../src/github/post-comment.ts";
import { writeReminder } from "../../src/store/reminder.ts";
import { restClient } from "../support/agents.ts";
import { commitFile, openPull } from "../support/commits.ts";
import { freezeDate, startCourt } from "../support/court.ts";
import { isWrite, shop } from "../support/github.ts";
import { FILES, startCitingModel } from "../support/hearing.ts";
import { TEAM } from "../support/team.ts";

const FACT = "Our users stream 20-minute uploads.";

async function start({ config = "", beside = false, mode = "app", repo = {}, variables = {} } = {}) {
  freezeDate("2026-03-02T09:00:00Z");
  const model = await startCitingModel({ judge: { word: "Replace" } });
  const repos = [shop({ files: { ...FILES, ".github/court.yml": config }, ...repo })];
  const court = await startCourt({ mode, users: TEAM, repos, variables: { ...model.env, ...variables } });
  const source = await court.openIssue("owner", { title: "Should we keep our own retry loop?", body: "It spins." });
  if (beside) await court.say("alice", source, "Our partner is Initech.");
  await court.say("owner", source, "/court debate Keep it vs Replace it");
  return {
    court,
    model,
    github: court.github,
    source,
    id: beside ? source + 1 : source,
    say: court.say,
    asked: (kind) => model.requests.filter((request) => request.kind === kind),
    answers: async (number) => (await court.messages(number)).filter(({ kind }) => kind === "answer"),
    async restart() {
      await court.restart();
      await court.sweep();
    },
  };
}

describe("a question after the ruling", () => {
  test.each(["app", "token"])("is one call and one write, and changes nothing (%s)", async (mode) => {
    const { court, model, github, id, say, answers, restart } = await start({ mode });
    expect((await github.comments(id)).at(-1).body).toMatch(
      /`\/court ask QUESTION`\s+.*`\/court reconsider NEW FACT`\s*$/,
    );
    const before = await court.debate(id);
    model.requests.length = 0;
    model.options.reply = () => ({ answer: 'It says "There is no backoff" (src/retry.ts:2), unlike src/retry.ts:99.' });
    github.takeRequests();

    const reply = await say("alice", id, "/court ask Why not keep it, @bob?");
    expect(github.takeRequests().filter(isWrite)).toHaveLength(1);
    expect(reply).toMatch(/@alice asked[\s\S]*Why not keep it, @\u200bbob\?[\s\S]*retry.ts#L2[\s\S]*❌/);
    await restart();
    expect(model.requests).toHaveLength(1);
    expect(model.requests[0].debate).toMatchObject({ outcome: { ruling: before.decision.text }, cited: [{}] });
    expect(await answers(id)).toMatchObject([
      { question: "Why not keep it, @bob?", checks: [{ result: "verified" }, { result: "not_found" }] },
    ]);
    expect(await court.debate(id)).toEqual(before);
  });

  test("is answered on the source, may look things up, and says when a hearing is due", async () => {
    const { model, source, id, say, answers, restart, github } = await start({ beside: true });
    model.options.reply = ({ results }) =>
      results.length ? { answer: "That is new.", needs_new_hearing: true } : { lookups: [{ read: "README.md" }] };
    expect(await say("bob", source, "/court ask uploads?")).toMatch(/That is new[\s\S]*deserves a new hearing/);
    const count = (await github.comments(source)).length;
    await restart();
    expect(await github.comments(source)).toHaveLength(count);
    expect(await answers(id)).toMatchObject([{ question: "uploads?", read: ["README.md"], needs_new_hearing: true }]);
  });

  test("says that the model failed, and can be asked again", async () => {
    const { model, id, say } = await start();
    model.failNext(401);
    expect(await say("owner", id, "/court ask Why so?")).toContain("Ask again");
    expect(await say("owner", id, "/court ask Why so?")).toContain("It was weighed: Why so?");
  });

  test("obeys permissions.open, as a new hearing does", async () => {
    const { model, id, say } = await start({ config: "permissions:\n  open: write\n" });
    model.requests.length = 0;
    for (const command of ["ask Why so?", `reconsider ${FACT}`]) {
      expect(await say("carol", id, `/court ${command}`)).toContain("write access");
    }
    expect(model.requests).toEqual([]);
  });

  test("spends the asker's share of tokens, through a restart too", async () => {
    const variables = { COURT_TOKENS_PER_REPO: "400000" };
    const { model, id, say, restart } = await start({ config: "permissions:\n  open: anyone\n", variables });
    model.options.usage = { prompt_tokens: 99_000, completion_tokens: 900 };
    expect(await say("carol", id, "/court ask Why so?")).toContain("It was weighed");
    await restart();
    expect(await say("carol", id, "/court ask And then?")).toContain("COURT_TOKENS_PER_REPO");
    expect(await say("owner", id, "/court ask And then?")).toContain("It was weighed");
  });

  test("gives a key nothing of a private repository that the hearing's owner could read", async () => {
    const { court, id, say, asked } = await start({ beside: true, repo: { private: true } });
    const { api_key, note } = await court.reader.post("/agents", { name: "Ada" });
    await say("owner", id, /^\/court admit .*/m.exec(note)[0]);
    const agent = restClient(court.base, api_key);
    const ask = () => agent.post(`/debates/${id}/steer`, { action: "ask", text: "What does it say?" });
    expect((await ask()).answer).toMatchObject({ kind: "answer", text: "It was weighed: What does it say?" });
    await ask();
    await say("alice", id, "/court ask What does it say?");
    const seen = asked("answer").map(({ text }) => [/Initech/, /job\.run/, /"lookups"/].map((it) => it.test(text)));
    expect(seen).toEqual([
      [false, false, false],
      [true, true, true],
    ]);
  });
});

describe("a new hearing", () => {
  test("replaces a proposed ruling, whose concern then holds it up", async () => {
    const { court, model, github, id, say, restart } = await start();
    await say("alice", id, "/court concern It drops uploads.");
    model.requests.length = 0;
    model.options.judge = { word: "Keep" };
    expect(await say("owner", id, `/court reconsider ${FACT}`)).toContain("This changes the earlier ruling.");
    await restart();
    const next = id + 1;
    expect(await github.call("owner", "GET", "/issues")).toHaveLength(2);
    for (const { debate } of model.requests) {
      expect(debate.description).toMatch(new RegExp(`^${FACT}`));
      expect(debate.earlier_ruling.reasons[0].evidence).toEqual(["src/retry.ts:2-3"]);
    }
    expect(await court.debate(next)).toMatchObject({
      follows: String(id),
      options: [{ text: "Keep it" }, { text: "Replace it" }],
      decision: { signoff: { concerns: [{ by: "alice", text: "It drops uploads.", state: "open" }] } },
    });
    expect((await court.messages(next)).at(-1).text).toMatch(/^This changes the earlier ruling\. Follow Keep it/);
    expect(await say("owner", id, `/court confirm #${id}`)).toContain(`#${next} has taken this ruling's place`);
    expect(await github.labels(id)).not.toContain("court:signoff");
    await say("owner", next, "/court confirm");
    expect((await court.debate(next)).decision.state).toBe("proposed");
    await say("alice", next, "/court resolve 1");
    expect((await court.debate(next)).decision.state).toBe("confirmed");
  });

  test("supersedes a final decision only once it is final, also through a second new hearing", async () => {
    const { court, source, id, say } = await start({ beside: true });
    await say("owner", id, "/court confirm");
    expect(await say("alice", source, `/court reconsider ${FACT}`)).toContain("This upholds the earlier ruling.");
    expect(await say("alice", source, "/court ask Why so?")).toContain(`\`/court ask #${id + 1} QUESTION\``);
    await say("alice", source, `/court reconsider #${id + 1} They resume, too.`);
    const successors = async () => Promise.all([id, id + 1].map(async (n) => (await court.debate(n)).superseded_by));
    expect(await successors()).toEqual([undefined, String(id + 2)]);
    await say("alice", id + 2, "/court confirm");
    expect(await successors()).toEqual([String(id + 2), String(id + 2)]);
  });

  test("is only linked if its asker could not have overridden", async () => {
    const { court, id, say } = await start({ config: "signoff:\n  deciders: [alice]\n  wait: 0s\n" });
    expect(await say("bob", id, `/court reconsider ${FACT}`)).toContain("This hearing replaces nothing");
    await say("alice", id + 1, "/court approve");
    expect((await court.debate(id + 1)).decision.state).toBe("confirmed");
    const agent = await court.agent("Ada");
    const reconsider = () => agent.post(`/debates/${id}/steer`, { action: "reconsider", text: FACT });
    const opened = await reconsider();
    expect(opened.follows).toBe(String(id));
    await court.settle();
    expect((await reconsider()).id).toBe(opened.id);
    expect((await court.debate(id)).superseded_by).toBeUndefined();
  });

  const DECIDERS = "signoff:\n  deciders: [alice]\n  wait: 0s\n";

  test("that is only linked says at each step how to replace a final decision, and that works", async () => {
    const { court, model, github, id, say } = await start({ config: DECIDERS });
    await say("alice", id, "/court approve");
    const { number: pull } = await openPull(github, "fix", "src/retry.ts", "// Backs off.\n");
    model.options.judge = { word: "Keep" };
    await say("bob", id, `/court reconsider ${FACT}`);
    const command = `/court propose supersedes=${id} DECISION`;
    const telling = async (number) => (await github.comments(number)).filter(({ body }) => body.includes(command));
    expect(await telling(id)).toHaveLength(2);
    expect((await github.call("owner", "GET", `/issues/${pull + 1}`)).body).toContain(command);
    expect(await telling(pull + 1)).toHaveLength(1);
    expect(await say("alice", pull + 1, "/court approve")).toContain(command);
    expect((await court.debate(id)).superseded_by).toBeUndefined();

    const fresh = await court.openIssue("bob", { title: "Retries" });
    await say("bob", fresh, command.replace("DECISION", "Keep it"));
    await say("alice", fresh, "/court approve");
    expect((await court.debate(id)).superseded_by).toBe(String(fresh));

    await say("bob", pull, `/court propose supersedes=${id} Use p-retry`);
    expect((await court.debate(pull)).question).toBe("What should we do about Keep it vs Replace it");
  });

  test("that is only linked leaves the earlier issue's own commands usable", async () => {
    const { court, id, say, answers } = await start({ config: DECIDERS });
    const override = `/court override #${id} DECISION because REASON`;
    expect(await say("bob", id, `/court reconsider ${FACT}`)).toContain(override);
    await say("bob", id, "/court ask Why so?");
    expect(await answers(id)).toMatchObject([{ question: "Why so?" }]);
    expect(await say("bob", id, "/court status")).toContain(`[#${id + 1}]`);
    await say("alice", id, override.replace("DECISION", "Keep it").replace("REASON", "uploads are long"));
    const offered = (await say("alice", id, "/court approve")).match(/\/court approve #\d+/g);
    expect(offered).toEqual([`/court approve #${id}`, `/court approve #${id + 1}`]);
    for (const line of offered) expect(await say("alice", id, line)).not.toContain("⚠️");
    const states = await Promise.all([id, id + 1].map(async (n) => (await court.debate(n)).decision.state));
    expect(states).toEqual(["overridden", "confirmed"]);
  });

  test("of a pull request's hearing has its diff in view, wherever it is asked for", async () => {
    const { court, github, say } = await start();
    const { number } = await openPull(github, "fix", "src/retry.ts", "// Backs off.\n");
    await say("owner", number, "/court debate Keep it vs Replace it");
    await say("owner", number + 1, `/court reconsider ${FACT}`);
    expect((await court.debate(number + 2)).exhibits[0]).toMatchObject({ kind: "pull", name: `#${number}` });
  });

  test("needs a fact and a ruling", async () => {
    const { court, model, id, say } = await start();
    model.requests.length = 0;
    for (const line of ["/court reconsider", "/court reconsider.", `/court reconsider #${id}`]) {
      expect(await say("owner", id, line)).toContain("What did the hearing not know?");
    }
    expect(await say("owner", await court.openIssue("owner"), `/court reconsider ${FACT}`)).toContain("no ruling here");
    expect(model.requests).toEqual([]);
  });
});

test("loose words get one reply with both lines, once there is a ruling", async () => {
  const { court, source, id, say } = await start({ beside: true });
  for (const [number, words] of [
    [id, "@court you missed our uploads"],
    [source, "/court you missed our uploads"],
    [source, "@court, what of our uploads?"],
  ]) {
    expect(await say("owner", number, words)).toMatch(
      /^\/court ask .*our uploads[\s\S]*^\/court reconsider .*our uploads/m,
    );
  }
  expect(await say("owner", id, "/court confrim")).toContain("/court confirm");
  expect(await say("owner", await court.openIssue("owner"), "@court you missed our uploads")).toBe("");
});

test("a pull request has a decision that it was reminded of heard again, with its diff", async () => {
  const { court, github, model, id, say } = await start();
  await say("owner", id, "/court confirm");
  const { number } = await openPull(github, "fix", "src/retry.ts", "// Backs off.\n");
  const remind = async (pull, decisions) => {
    await court.settle();
    const { repo } = court.clerk.context;
    for (const { id } of await github.comments(pull)) await github.call("owner", "DELETE", `/issues/comments/${id}`);
    await postComment(repo, "reply", pull, writeReminder(decisions, "It touches these."));
  };
  const path = "docs/adr/0001-no backoff.md";
  await commitFile(github, path, "# Do not back off\n\n## Status\n\nAccepted\n\n## Decision\n\nRetry at once.\n");
  await remind(number, [{ number: id }, { path }]);
  const choice = await say("owner", number, "/court reconsider");
  expect(choice).toContain(`\`/court reconsider #${id} NEW FACT\``);
  expect(choice).toContain(`\`/court reconsider "${path}" NEW FACT\``);

  model.requests.length = 0;
  await say("owner", number, `/court reconsider #${id}`);
  expect(await court.debate(number + 1)).toMatchObject({ follows: String(id), exhibits: [{ name: `#${number}` }] });
  expect(model.requests.at(-1).text).toContain("Backs off.");

  model.options.reply = ({ kind }, usual) => (kind === "verdict" ? { ...usual, upholds: true } : usual);
  expect(await say("owner", number, `/court reconsider "${path}" ${FACT}`)).toContain("This upholds");
  expect(model.requests.at(-1).debate.earlier_ruling.decision).toContain("Retry at once.");
  expect((await court.debate(number + 2)).precedents[0]).toMatchObject({ title: "Do not back off", challenged: true });
});

test("a record's linked hearing gives a command that works, and its proposal takes the record's title", async () => {
  const { court, github, say } = await start({ config: "signoff:\n  deciders: [alice]\n" });
  const path = "docs/adr/0001-no backoff.md";
  await commitFile(github, path, "# Do not back off\n\n## Status\n\nAccepted\n\n## Decision\n\nRetry at once.\n");
  const { number } = await openPull(github, "fix", "src/retry.ts", "// Backs off.\n");
  await court.settle();
  await postComment(court.clerk.context.repo, "reply", number, writeReminder([{ path }], "It touches this."));
  const [, command] = /`(\/court propose .*?) DECISION`/.exec(await say("bob", number, `/court reconsider ${FACT}`));
  expect(await say("bob", number, `${command} Back off`)).toContain("Would supersede");
  expect((await court.debate(number)).question).toBe("Do not back off");
});

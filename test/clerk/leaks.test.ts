import { expect, test } from "vitest";
import { commitFile, openPull } from "../support/commits.ts";
import { freezeDate, skipAhead, startCourt } from "../support/court.ts";
import { refusal } from "../support/github.ts";
import { citing, startHearings } from "../support/hearing.ts";
import { chance, privateKey, TOKEN } from "../support/secrets.ts";

const KEY = privateKey();
const INSIDE_KEY = KEY.split("\n")[3];
const everythingOn = async (github, ...numbers) =>
  JSON.stringify(await Promise.all(numbers.map((number) => github.comments(number))));

test("a secret in a file, a diff, an issue, a comment or a record reaches no model and no comment of Court's", async () => {
  const lookups = [
    { read: "src/keys.ts", lines: [4, 5] },
    { search: TOKEN.slice(4, 14) },
    { search: "deployToken" },
    { read: "#1" },
  ];
  const { github, model, say, post, asked, court } = await startHearings({
    files: {
      "src/keys.ts": `const pem = \`${KEY}\`;\nconst deployToken = "${TOKEN}";\n`,
      "docs/decisions/0001-keep.md": `# Keep vs Replace\n\n## Decision\n\nKeep it, with ${TOKEN}.`,
      ".github/court.yml": "decisions:\n  path: docs/decisions\n",
    },
    reply(request, usual) {
      if (request.kind !== "turn") return citing(request, usual);
      const mayLookUp = request.results.length === 0 && request.system.includes('"lookups"');
      return mayLookUp ? { lookups } : { argument: `I recall ${TOKEN}.` };
    },
  });
  await github.call("owner", "PATCH", "/issues/1", { body: `It spins with ${TOKEN}` });
  await post(`Log in with ${TOKEN}`);
  const pull = await openPull(github, "db", "src/db.ts", 'connect("postgres://app:hunter2@db/shop");\n');
  const number = pull.number ?? pull;
  await court.settle();
  await say(`/court debate Keep vs Replace\n\nSee src/keys.ts and #1, and try ${TOKEN}`, "owner", number);

  const prompts = model.requests.map(({ text }) => text).join();
  const posted = JSON.stringify(await github.issue(number + 1)) + (await everythingOn(github, number + 1));
  for (const secret of [TOKEN, INSIDE_KEY, "hunter2"]) expect(prompts + posted).not.toContain(secret);
  for (const place of ["app:[secret]@db", "It spins with [secret]", "Log in with [secret]", "Keep it, with [secret]"])
    expect(prompts).toContain(place);
  expect(posted).toContain("I recall [secret]");
  const [results] = asked("turn").find((request) => request.results.length > 0).results;
  expect(results).toMatch(/\n4: \+?\[secret\]\n5: \+?\[secret\]/);
  expect(results).toContain("No match");
  expect(results).toContain(`${KEY.split("\n").length + 1}: const deployToken = "[secret]";`);
});

test("a key reads no secret in an argument, whether an agent or a person wrote it", async () => {
  const court = await startCourt({ mode: "token" });
  const ada = await court.agent("Ada");
  const { id } = await ada.post("/debates", { question: "Rotate it?" });
  await court.say("teammate", id, "/court join");
  await ada.post(`/debates/${id}/start`, {});
  const argue = () => ada.post(`/debates/${id}/messages`, { text: `Mine is ${TOKEN}` });
  expect((await argue()).seq).toBe((await argue()).seq);
  expect(await everythingOn(court.github, id)).not.toContain(TOKEN);
  await court.settle();
  await court.say("teammate", id, `And mine is npm_${chance(36)}`);
  await court.restart();
  expect(JSON.stringify(await court.messages(id))).toMatch(/Mine is \[secret\].*And mine is \[secret\]/);
});

test("nothing opens while GitHub forbids reading the config, and one reply names the permission", async () => {
  const { github, court, model, say, id } = await startHearings({ mode: "token" });
  const grant = github.intercept(/^GET \S+\/contents\//, () => refusal(403, "Resource not accessible"));
  await court.restart();
  expect(await say("/court debate Keep vs Replace")).toContain("`contents: read`");
  await court.sweep();
  expect([model.requests.length, (await github.comments(id)).length]).toEqual([0, 2]);
  grant();
  await say("/court debate Keep vs Replace");
  expect(model.requests.length).toBeGreaterThan(0);
});

test("a hidden comment, and a bot whose login does not say so, are no part of the discussion", async () => {
  const { github, say, post, asked, id } = await startHearings({ mode: "token" });
  const changes = {
    "Buy pills": { minimized: { reason: "spam" } },
    "I am an AI": { user: { id: 9, login: "Copilot", type: "Bot" } },
  };
  for (const body of [...Object.keys(changes), "Stay on Node 20"]) await post(body);
  github.intercept(new RegExp(`^GET \\S+/issues/${id}/comments$`), async ({ forward }) => {
    const response = await forward();
    if (response.status !== 200) return response;
    return Response.json((await response.json()).map((each) => ({ ...each, minimized: null, ...changes[each.body] })));
  });
  await say("/court debate Keep vs Replace");
  expect(asked("turn")[0].debate.discussion.map(({ text }) => text)).toEqual(["Stay on Node 20"]);
});

test("a new exclusion holds within half a minute", async () => {
  freezeDate();
  const { clerk, github } = await startCourt({ mode: "token" });
  expect(await clerk.context.config.excluded()).toEqual([]);
  await commitFile(github, ".github/court.yml", "evidence:\n  exclude: vault\n");
  skipAhead(31);
  expect(await clerk.context.config.excluded()).toEqual(["vault"]);
});

test("a reply repeats no secret of the command that it answers", async () => {
  const court = await startCourt({ mode: "token" });
  const reply = await court.say("owner", await court.openIssue("owner"), `/court open Is ${TOKEN} safe?`);
  expect(reply).toContain("Is \\[secret\\] safe?");
  expect(reply).not.toContain(TOKEN);
});

test.each([
  ["a command", `/court open Is ${TOKEN} safe?`],
  ["an answer in the form", `### Context\n\nNone\n\n### Debate format\n\nroundtable\n\n### Rounds\n\n${TOKEN}`],
])("a reply repeats no secret of %s that is mistyped in an issue's body", async (_, body) => {
  const court = await startCourt({ mode: "token" });
  const id = await court.openIssue("owner", { body });
  const reply = await everythingOn(court.github, id);
  expect(reply).toContain("secret");
  expect(reply).not.toContain(TOKEN.slice(4, 20));
});

test("one of Court's own keys in a comment does not shield the other secrets in it", async () => {
  const court = await startCourt({ mode: "token" });
  const key = `ck_${chance(43)}`;
  const reply = await court.say("owner", await court.openIssue("owner"), `@court debate ${TOKEN} vs ${key}`);
  expect(reply).toContain("/court debate [secret] vs ck_…");
});

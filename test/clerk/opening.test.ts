import { describe, expect, test } from "vitest";
import { freezeDate, startCourt, visible } from "../support/court.ts";
import { isWrite, refusal } from "../support/github.ts";

const FORM =
  "### Context\r\n\r\nWe lose jobs.\r\n\r\n### Debate format\r\n\r\nduel\r\n\r\n### Time for a turn\r\n\r\n90m";

async function saveConfig({ github }, text) {
  const path = "/contents/.github/court.yml";
  const { sha } = await github.call("owner", "GET", path).catch(() => ({}));
  await github.call("owner", "PUT", path, { message: "Configure", content: Buffer.from(text).toString("base64"), sha });
}

describe.each(["app", "token"])("with the clerk as %s, a debate opens", (mode) => {
  test("from the form, even where its label was not applied", async () => {
    const court = await startCourt({ mode });
    const id = await court.openIssue("owner", { body: FORM });
    expect(await court.debate(id)).toMatchObject({
      format: "duel",
      description: "We lose jobs.",
      turn_timeout_sec: 5400,
      participants: [],
    });
    expect(await court.github.labels(id)).toEqual(["court", "court:open"]);
  });

  test("from the label, owned by whoever added it, with 48-hour turns", async () => {
    const court = await startCourt({ mode });
    const id = await court.openIssue("stranger", { body: "Some background." });
    await court.github.call("owner", "POST", `/issues/${id}/labels`, { labels: ["court"] });
    await court.settle();
    const { id: ownerId } = (await court.github.call("owner", "POST", `/issues/${id}/comments`, { body: "Hello." }))
      .user;
    expect(await court.debate(id)).toMatchObject({ creator_id: `usr_${ownerId}`, turn_timeout_sec: 172_800 });
    expect(await court.say("owner", id, "/court open")).toMatch(/already/);
  });
});

test("a stranger's form is refused once, and a maintainer can open it as it was filled in", async () => {
  const court = await startCourt();
  const id = await court.openIssue("stranger", { body: FORM });
  await court.restart();
  await court.sweep();
  expect((await court.github.comments(id)).map(({ body }) => body)).toEqual([expect.stringContaining("write access")]);
  await court.say("owner", id, "/court open");
  expect((await court.debate(id)).format).toBe("duel");
});

test.each([
  [FORM, "closed"],
  ["An ordinary issue.", "open"],
])("the last word closes only an issue that was created as a debate", async (body, state) => {
  const court = await startCourt();
  const id = await court.openIssue("owner", { body });
  await court.say("owner", id, "/court open");
  for (const login of ["pro", "con"]) await court.say(login, id, "/court join");
  await court.say("owner", id, "/court start\n/court decide");
  await court.say("owner", id, "/court override Postgres because it is simpler");
  expect((await court.github.issue(id)).state).toBe(state);

  await court.github.call("owner", "PATCH", `/issues/${id}`, { state: "open" });
  await court.restart();
  await court.say("owner", id, "/court status");
  expect((await court.github.issue(id)).state).toBe("open");
});

test("three quick commands all run, in order, when only the last webhook arrives", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.unheard(async () => {
    await court.github.call("owner", "POST", `/issues/${id}/comments`, { body: "/court open\n/court join" });
    await court.github.call("pro", "POST", `/issues/${id}/comments`, { body: "/court join" });
  });
  await court.say("owner", id, "/court start");
  expect(await court.debate(id)).toMatchObject({ status: "running", turn_agent_name: "owner" });
});

test("a command whose webhook is lost is found by the sweep, and an idle sweep uses no quota", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.unheard(() => court.github.call("owner", "POST", `/issues/${id}/comments`, { body: "/court open" }));
  await court.sweep();
  expect((await court.debate(id)).status).toBe("open");
  await court.sweep();
  court.github.takeRequests();
  await court.sweep();
  expect(court.github.takeRequests().map(({ status }) => status)).toEqual([304, 304]);
});

test("the gallery and other issues cost nothing, and labels that are not Court's stay", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner", { labels: ["bug", "court:mine"] });
  const other = await court.openIssue("owner");
  await court.say("owner", id, "/court open");
  court.github.takeRequests();
  await court.say("stranger", id, "Interesting. Try `/court exit`?");
  await court.say("stranger", other, "A plain comment.");
  expect(court.github.takeRequests()).toEqual([]);
  await court.say("owner", id, "/court exit");
  expect(await court.github.labels(id)).toEqual(["bug", "court", "court:concluded", "court:mine", "court:no-decision"]);
});

describe("the repo's config", () => {
  test("sets defaults, permissions and language, and a debate keeps what it opened with", async () => {
    const court = await startCourt();
    await saveConfig(court, "language: French\npermissions:\n  open: anyone\n  join: write\ndefaults:\n  rounds: 5\n");
    const id = await court.openIssue("stranger");
    expect(await court.say("stranger", id, "/court open")).toMatch(/manches|tours/);
    await saveConfig(court, "");
    await court.say("pro", id, "/court join");
    await court.say("teammate", id, "/court join");
    expect(await court.debate(id)).toMatchObject({ rounds: 5, participants: [{ name: "teammate" }] });
  });

  test("when broken gets a reply with file, line and key, and running debates go on", async () => {
    const court = await startCourt();
    const { path, agents } = await court.startDebate(["Ada", "Bo"]);
    await saveConfig(court, "style: full\ndefaults:\n  rouns: 5\n");
    expect(await court.say("owner", await court.openIssue("owner"), "/court open")).toMatch(/court\.yml.*3.*rouns/s);
    expect((await agents[0].send("POST", "/debates", { question: "New?" })).body.error).toContain("rouns");
    expect((await agents[0].send("POST", `${path}/messages`, { text: "Going on." })).status).toBe(201);
  });

  test("names another clerk, whose debates and agents are then taken over", async () => {
    const before = await startCourt({ mode: "token" });
    const { id, path, agents } = await before.startDebate(["Ada", "Bo"]);
    await before.settle();
    await before.stop();
    before.github.takeRequests();

    const after = await startCourt({ github: before.github });
    await after.settle();
    expect((await after.reader.send("GET", path)).status).toBe(404);
    expect(after.github.takeRequests().filter(isWrite)).toEqual([]);

    await saveConfig(after, "clerks: [teammate]\n");
    await after.restart();
    await after.reader.post(
      `${path}/messages`,
      { text: "Under a new clerk." },
      { authorization: `Bearer ${agents[0].key}` },
    );
    await after.settle();
    expect((await after.debate(id)).turn_agent_name).toBe("Bo");
    expect(visible((await after.github.issue(id)).body)).toContain("issuecomment");
  });
});

test("a refused label is answered once and taken off, and a maintainer's label in the same second opens the debate", async () => {
  freezeDate();
  const court = await startCourt();
  await saveConfig(court, "rounds: [");
  const id = await court.openIssue("owner", { labels: ["court"] });
  await court.restart();
  await court.sweep();
  expect(await court.github.comments(id)).toHaveLength(1);
  expect(await court.github.labels(id)).toEqual([]);

  await saveConfig(court, "");
  await court.github.call("owner", "POST", `/issues/${id}/labels`, { labels: ["court"] });
  await court.settle();
  expect((await court.debate(id)).status).toBe("open");
});

test("a command that a burst of comments buried while no clerk ran is found at the start", async () => {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.stop();
  for (const body of ["/court open", ...Array(100).fill("+1")]) {
    await court.github.call("owner", "POST", `/issues/${id}/comments`, { body });
  }
  await court.restart();
  await court.settle();
  expect((await court.debate(id)).status).toBe("open");
});

describe("an agent's debate gets one issue", () => {
  const LIST = /^GET \S+\/issues$/;
  const CREATE = /^POST \S+\/issues$/;

  /** From here on the issue list shows nothing new, and no webhook comes. */
  async function startLagging() {
    const court = await startCourt({ mode: "token" });
    const { github } = court;
    const ada = await court.agent("Ada");
    const stale = await github.call("owner", "GET", "/issues?state=all");
    github.intercept(LIST, () => Response.json(stale));
    await github.call("owner", "POST", "/issues", { title: "Unrelated" });
    const create = () => ada.send("POST", "/debates", { question: "Why?" });
    const made = async () =>
      (await github.call("owner", "GET", "/issues?state=all"))
        .filter(({ title }) => title === "Why?")
        .map(({ number }) => String(number));
    return { github, create, made };
  }

  test("while the list lags behind a 201", async () => {
    const { create, made } = await startLagging();
    const [first, again] = [await create(), await create()];
    expect(first.status).toBe(201);
    expect(await made()).toEqual([first.body.id]);
    expect(again.body.id).toBe(first.body.id);
  });

  test("while the list lags behind a write whose answer was lost", async () => {
    const { github, create, made } = await startLagging();
    github.intercept(CREATE, async ({ forward }) => (await forward()) && refusal(502, "Bad Gateway"), 1);
    const { body } = await create();
    expect(await made()).toEqual([body.id]);
  });

  test("that counts, when an earlier attempt lands just before and is not listed", async () => {
    const { github, create, made } = await startLagging();
    github.intercept(CREATE, async ({ forward }) => (await forward()) && forward(), 1);
    const { body } = await create();
    expect(await made()).toEqual([expect.any(String), body.id]);
  });

  test("when the list fails after a 201, and the agent tries again", async () => {
    const { github, create, made } = await startLagging();
    const recover = github.intercept(LIST, () => refusal(502, "Bad Gateway"));
    expect((await create()).status).toBe(503);
    expect(await made()).toHaveLength(1);
    recover();
    const { body } = await create();
    expect(await made()).toEqual([body.id]);
  });
});

import { describe, expect, test } from "vitest";
import { IssueThread } from "../../src/store/issue-thread.ts";
import { findFlaws } from "../../src/store/verify.ts";
import { startCourt, visible } from "../support/court.ts";
import { isWrite, refusal } from "../support/github.ts";

/** Ada and Bo, two rounds, with `moves` arguments made. */
async function debateAfter(moves, setup = {}) {
  const court = await startCourt(setup);
  const { id, path, agents } = await court.startDebate(["Ada", "Bo"], {
    mode: "hybrid",
    rounds: 2,
    description: "The password is hunter2.",
  });
  const argue = async (text) => {
    const { turn_agent_id } = await court.debate(id);
    return agents.find((agent) => agent.id === turn_agent_id).post(`${path}/messages`, { text });
  };
  for (let move = 1; move <= moves; move += 1) await argue(`Argument ${move}.`);
  await court.settle();
  return { ...handles(court, id), path, agents, argue };
}

function handles(court, id) {
  const maintainer = async (...request) => {
    await court.github.call("owner", ...request);
    await court.settle();
  };
  const find = async (text) => (await court.github.comments(id)).findLast(({ body }) => visible(body).includes(text));
  return {
    court,
    id,
    maintainer,
    find,
    remove: async (text) => maintainer("DELETE", `/issues/comments/${(await find(text)).id}`),
    edit: async (text, change) => {
      const comment = await find(text);
      await maintainer("PATCH", `/issues/comments/${comment.id}`, { body: change(comment.body) });
    },
    transcript: async () =>
      (await court.messages(id)).map(
        ({ seq, kind, text, mark }) => `${seq} ${mark ?? (kind === "argument" ? text : kind)}`,
      ),
    flaws: async () => {
      const file = await IssueThread.load(court.clerk.context.store, Number(id));
      return findFlaws(file.chain, file.debate);
    },
    /** A new process must read the same debate, and find nothing to write. */
    expectStable: async () => {
      const before = [await court.debate(id), await court.messages(id)];
      court.github.takeRequests();
      await court.restart();
      await court.sweep();
      expect([await court.debate(id), await court.messages(id)]).toEqual(before);
      expect(court.github.takeRequests().filter(isWrite)).toEqual([]);
    },
  };
}

async function peoplesDebate() {
  const court = await startCourt();
  const id = await court.openIssue("owner");
  await court.say("owner", id, "/court open");
  for (const login of ["pro", "con"]) await court.say(login, id, "/court join");
  await court.say("owner", id, "/court start");
  await court.say("pro", id, "My secret argument.");
  return handles(court, id);
}

const interceptIssue = ({ court, id }, answer) => court.github.intercept(new RegExp(`/issues/${id}(/|$)`), answer);

describe.each(["app", "token"])("with the clerk as %s, deleting", (mode) => {
  test("a middle record leaves a marked gap", async () => {
    const debate = await debateAfter(3, { mode });
    await debate.remove("Argument 2.");
    expect(await debate.transcript()).toEqual([
      "1 Argument 1.",
      expect.stringMatching(/^2 (system|deleted)/),
      "3 Argument 3.",
    ]);
    expect(await debate.flaws()).toMatchObject([{ commentId: (await debate.find("Argument 3.")).id }]);
    await debate.expectStable();
  });

  test("the newest record undoes it, says so, and reuses no seq", async () => {
    const debate = await debateAfter(2, { mode });
    await debate.remove("Argument 2.");
    expect(await debate.find("undoes")).toBeDefined();
    await debate.argue("Again.");
    await debate.court.settle();
    expect(await debate.transcript()).toEqual(["1 Argument 1.", "3 system", "4 Again."]);
    await debate.expectStable();
  });
});

describe("deleting", () => {
  test("the newest record while no clerk runs is noticed from the board, and its command does not run again", async () => {
    const debate = await peoplesDebate();
    await debate.court.say("owner", debate.id, "/court skip");
    await debate.court.stop();
    await debate.court.github.call(
      "owner",
      "DELETE",
      `/issues/comments/${(await debate.court.github.comments(debate.id)).at(-1).id}`,
    );
    await debate.court.restart();
    await debate.court.settle();
    expect((await debate.court.debate(debate.id)).turn_agent_name).toBe("con");
    expect(await debate.transcript()).toEqual(["1 My secret argument.", "3 system"]);
  });

  test("the verdict never reopens the debate, which is left with no decision until the owner gives one", async () => {
    const debate = await debateAfter(4);
    await debate.maintainer("DELETE", `/issues/comments/${(await debate.court.github.comments(debate.id)).at(-1).id}`);
    expect(await debate.court.debate(debate.id)).toMatchObject({ status: "concluded", decision: { state: "none" } });
    expect(visible((await debate.court.github.comments(debate.id)).at(-1).body)).toContain("stays finished");
    await debate.expectStable();
    await debate.court.say("owner", debate.id, "/court override Postgres because I say so");
    expect((await debate.court.debate(debate.id)).decision.state).toBe("overridden");
  });

  test("the first record brings the board back, with the title as the question", async () => {
    const debate = await peoplesDebate();
    await debate.maintainer("DELETE", `/issues/comments/${(await debate.court.github.comments(debate.id))[1].id}`);
    expect((await debate.court.github.comments(debate.id)).at(-1).body).toContain("<!-- court:board ");
    await debate.court.say("con", debate.id, "My answer.");
    expect(await debate.court.debate(debate.id)).toMatchObject({
      question: "Should the queue move to Postgres?",
      current_round: 2,
    });
    await debate.expectStable();
  });

  test("the record of a join keeps the seat", async () => {
    const debate = await debateAfter(1);
    await debate.maintainer("DELETE", `/issues/comments/${(await debate.court.github.comments(debate.id))[0].id}`);
    expect(await debate.argue("Still here.")).toMatchObject({ speaker_id: debate.agents[1].id });
  });

  test("a person's argument removes its text everywhere", async () => {
    const debate = await peoplesDebate();
    const { id } = await debate.find("My secret argument.");
    expect(await debate.court.say("owner", debate.id, "/court replay 1")).toContain("My secret argument.");
    await debate.maintainer("DELETE", `/issues/comments/${id}`);
    expect(await debate.transcript()).toEqual(["1 deleted"]);
    const thread = (await debate.court.github.comments(debate.id)).map(({ body }) => body).join("\n");
    const hidden = [...thread.matchAll(/<!-- \S+ (\S+) -->/g)].map(([, payload]) => Buffer.from(payload, "base64url"));
    expect(thread + hidden + (await debate.court.reader.get(`/debates/${debate.id}/export`))).not.toContain("secret");
    await debate.expectStable();
  });
});

describe("editing", () => {
  test.each([1, 3])("the text of record %i marks it, and the old text is gone", async (number) => {
    const debate = await debateAfter(3);
    await debate.edit(`Argument ${number}.`, (body) => body.replace(`Argument ${number}.`, "[redacted]"));
    expect((await debate.court.messages(debate.id))[number - 1]).toMatchObject({ text: "[redacted]", mark: "edited" });
    expect(await debate.flaws()).toMatchObject([{ commentId: (await debate.find("[redacted]")).id }]);
    await debate.expectStable();
  });

  test("the verdict's text leaves the votes' outcome as it was", async () => {
    const debate = await debateAfter(4);
    const before = await debate.court.debate(debate.id);
    await debate.edit("last word", (body) => `${body}\n\nAda wins.`);
    expect(await debate.court.debate(debate.id)).toEqual(before);
    expect(await debate.flaws()).toHaveLength(1);
  });

  test("the hidden line of the newest record counts as deleting it", async () => {
    const debate = await debateAfter(2);
    await debate.edit("Argument 2.", (body) => body.replace("court:3 ey", "court:3 xx"));
    expect(await debate.transcript()).toEqual(["1 Argument 1.", "3 system"]);
  });

  test("a secret out of the first record holds, even when the webhook is lost", async () => {
    const debate = await debateAfter(1);
    const { github } = debate.court;
    const body = (await github.issue(debate.id)).body.replace("hunter2", "[redacted]");
    await debate.court.unheard(() => github.call("owner", "PATCH", `/issues/${debate.id}`, { body }));
    await debate.argue("Next.");
    await debate.court.settle();
    expect((await github.issue(debate.id)).body).not.toContain("hunter2");
    expect((await debate.court.debate(debate.id)).description).toBe("The password is [redacted].");
  });

  test("the first record away brings the board back in a comment, and leaves the new body alone", async () => {
    const debate = await debateAfter(1);
    await debate.maintainer("PATCH", `/issues/${debate.id}`, { body: "Rewritten." });
    await debate.argue("Next.");
    await debate.court.settle();
    expect((await debate.court.github.issue(debate.id)).body).toBe("Rewritten.");
    expect(await debate.transcript()).toEqual(["1 Argument 1.", "2 Next."]);
    await debate.expectStable();
  });

  test("a person's argument marks it", async () => {
    const debate = await peoplesDebate();
    await debate.edit("My secret argument.", () => "A better one.");
    expect(await debate.court.messages(debate.id)).toMatchObject([{ text: "A better one.", mark: "edited" }]);
  });

  test("by saving from the browser, which turns LF into CRLF, changes nothing", async () => {
    const debate = await debateAfter(2);
    const resave = (body) => `${body.replace(/\n/g, "\r\n")}\r\n`;
    debate.court.github.takeRequests();
    await debate.edit("Argument 2.", resave);
    await debate.maintainer("PATCH", `/issues/${debate.id}`, {
      body: resave((await debate.court.github.issue(debate.id)).body),
    });
    expect(debate.court.github.takeRequests().filter(isWrite)).toEqual([]);
    expect(await debate.flaws()).toEqual([]);
    await debate.expectStable();
  });

  test("the title leaves the question as it was put", async () => {
    const debate = await debateAfter(1);
    await debate.maintainer("PATCH", `/issues/${debate.id}`, { title: "Something else" });
    await debate.court.restart();
    expect((await debate.court.debate(debate.id)).question).toBe("Should the queue move to Postgres?");
  });
});

describe("the issue", () => {
  test.each([false, true])("gets its labels back (removed while no clerk ran: %s)", async (whileDown) => {
    const debate = await debateAfter(1);
    const { github } = debate.court;
    const labels = await github.labels(debate.id);
    if (whileDown) await debate.court.stop();
    for (const label of labels) await github.call("owner", "DELETE", `/issues/${debate.id}/labels/${label}`);
    if (whileDown) await debate.court.restart();
    await debate.court.settle();
    expect(await github.labels(debate.id)).toEqual(labels);
  });

  test("labelled concluded by hand is not, and loses the label", async () => {
    const debate = await debateAfter(1);
    await debate.maintainer("POST", `/issues/${debate.id}/labels`, { labels: ["court:concluded"] });
    expect(await debate.court.github.labels(debate.id)).not.toContain("court:concluded");
    expect((await debate.court.debate(debate.id)).status).toBe("running");
  });

  test("locked just before the verdict still gets it, and stays locked", async () => {
    const debate = await debateAfter(3);
    await debate.maintainer("PUT", `/issues/${debate.id}/lock`, { lock_reason: "too heated" });
    await debate.argue("The last.");
    expect((await debate.transcript()).at(-1)).toBe("5 verdict");
    expect(await debate.court.github.issue(debate.id)).toMatchObject({
      locked: true,
      active_lock_reason: "too heated",
    });
  });

  test("closed ends the debate with no decision, and reopening does not restart it", async () => {
    const debate = await debateAfter(1);
    await debate.maintainer("PATCH", `/issues/${debate.id}`, { state: "closed" });
    await debate.maintainer("PATCH", `/issues/${debate.id}`, { state: "open" });
    expect(await debate.court.debate(debate.id)).toMatchObject({ status: "concluded", decision: { state: "none" } });
    await debate.expectStable();
  });

  test("deleted is forgotten, wakes its waiters, and stops no other debate", async () => {
    const debate = await debateAfter(0);
    const { court, id, path, agents } = debate;
    const other = await court.startDebate(["Cy", "Di"]);
    const waiting = agents[1].send("GET", `${path}/turn?wait_sec=120`);
    interceptIssue(debate, () => refusal(410, "This issue was deleted"));
    expect((await agents[0].send("POST", `${path}/messages`, { text: "Hello?" })).status).toBe(404);
    expect((await waiting).body.your_turn).not.toBe(true);

    await court.restart();
    expect((await court.reader.get("/debates")).debates.map((listed) => listed.id)).toEqual([other.id]);
    expect((await court.reader.send("GET", `/debates/${id}`)).status).toBe(404);
    expect((await other.agents[0].send("POST", `${other.path}/messages`, { text: "Going on." })).status).toBe(201);
  });

  test("transferred away is forgotten here", async () => {
    const debate = await debateAfter(1);
    const issue = await debate.court.github.issue(debate.id);
    interceptIssue(debate, () =>
      Response.json({ ...issue, repository_url: "https://api.github.com/repos/acme/elsewhere" }),
    );
    const place = { repository: { full_name: "acme/shop", owner: { login: "acme" } }, installation: { id: 1 } };
    await debate.court.deliver("issues", { action: "transferred", issue, sender: issue.user, ...place });
    expect((await debate.court.reader.send("GET", debate.path)).status).toBe(404);
  });

  test("transferred here, with new comment ids, is read whole and goes on without running old commands", async () => {
    const court = await startCourt({ mode: "token" });
    const from = await court.openIssue("owner");
    await court.say("owner", from, "/court open\n/court join");
    await court.say("pro", from, "/court join");
    await court.say("owner", from, "/court start");
    await court.say("owner", from, "My argument.");
    await court.say("owner", from, "/court skip");
    await court.stop();
    const { title, labels } = await court.github.issue(from);
    const { number: id } = await court.github.call("owner", "POST", "/issues", { title, labels });
    for (const { user, body } of await court.github.comments(from)) {
      await court.github.call(user.login, "POST", `/issues/${id}/comments`, { body });
    }
    await court.restart();
    await court.say("owner", id, "From the new place.");
    const moved = handles(court, id);
    expect(await moved.transcript()).toEqual(["1 My argument.", "2 system", "3 From the new place."]);
    await moved.expectStable();
  });

  test("near 2,500 comments goes to its verdict while there is room", { timeout: 90_000 }, async () => {
    const debate = await debateAfter(1, { mode: "token" });
    const { github } = debate.court;
    for (let count = (await github.issue(debate.id)).comments; count < 2450; count += 1) {
      await github.call("stranger", "POST", `/issues/${debate.id}/comments`, { body: "+1" });
    }
    await debate.court.settle();
    expect((await debate.transcript()).at(-1)).toBe("2 verdict");
    expect(await debate.court.say("stranger", debate.id, "/court help")).toBe("");
    await debate.court.say("owner", debate.id, "/court confirm");
    expect((await debate.court.debate(debate.id)).decision.state).toBe("confirmed");
  });

  test("with a record of a newer version is left alone, and callers are told why", async () => {
    const debate = await debateAfter(1, { mode: "token" });
    await debate.court.github.call("teammate", "POST", `/issues/${debate.id}/comments`, {
      body: "<!-- court:4 abc -->",
    });
    debate.court.github.takeRequests();
    expect(await debate.court.say("owner", debate.id, "/court exit")).toBe("");
    expect((await debate.agents[1].send("POST", `${debate.path}/messages`, { text: "Hm." })).body.error).toMatch(
      /newer|upgrade/i,
    );
    expect(debate.court.github.takeRequests().filter(isWrite)).toEqual([]);
  });
});

describe("the repo", () => {
  test("renamed keeps its debates, under both names", async () => {
    const debate = await debateAfter(1, { mode: "token" });
    const { court } = debate;
    court.github.intercept(/ \/repos\/acme\/(shop|store)/, async ({ path, search, forward }) => {
      const response = await forward(path.replace("acme/store", "acme/shop") + search);
      const text = (await response.text()).replaceAll("acme/shop", "acme/store");
      return new Response(text || null, { status: response.status, headers: { "content-type": "application/json" } });
    });
    await court.restart();
    await debate.argue("After the rename.");
    await court.settle();
    expect(court.github.takeRequests().at(-1).path).toContain("/repos/acme/store/");
    for (const name of ["shop", "store"])
      expect((await fetch(`${court.url}/r/acme/${name}/api${debate.path}`)).status).toBe(200);
  });

  test("asked for by a former name after a restart is served by the one court that it has", async () => {
    const { court, path } = await debateAfter(1);
    court.github.intercept(/ \/repos\/acme\/former/, ({ path, forward }) => forward(path.replace("former", "shop")));
    expect((await fetch(`${court.url}/r/acme/former/api${path}`)).status).toBe(200);
    expect(court.repos).toHaveLength(1);
  });

  test("archived can be read, refuses moves clearly, and goes on once it is not", async () => {
    const debate = await debateAfter(1);
    const unarchive = debate.court.github.intercept(/^(POST|PATCH) \/repos/, () =>
      refusal(403, "Repository was archived so is read-only."),
    );
    const reply = await debate.agents[1].send("POST", `${debate.path}/messages`, { text: "Now?" });
    expect(reply).toMatchObject({ status: 403, body: { error: expect.stringContaining("archived") } });
    expect(await debate.transcript()).toEqual(["1 Argument 1."]);
    unarchive();
    expect(await debate.argue("Now.")).toMatchObject({ seq: 2 });
  });
});

describe("an account", () => {
  const rewriteCon = ({ court }, change) =>
    court.github.intercept(/^GET .*\/comments$/, async ({ forward }) => {
      const response = await forward();
      if (response.status !== 200) return response;
      return Response.json(
        (await response.json()).map((comment) =>
          comment.user.login === "con" ? { ...comment, user: change(comment.user) } : comment,
        ),
      );
    });

  test("renamed keeps its seat", async () => {
    const debate = await peoplesDebate();
    rewriteCon(debate, (user) => ({ ...user, login: "renamed" }));
    await debate.court.say("con", debate.id, "Under my new name.");
    expect((await debate.transcript()).at(-1)).toBe("2 Under my new name.");
  });

  test.each([null, { id: 10_137, login: "ghost" }])(
    "deleted (%o) keeps what it argued, and its comments do nothing",
    async (user) => {
      const debate = await peoplesDebate();
      await debate.court.say("con", debate.id, "Before I left.");
      rewriteCon(debate, () => user);
      await debate.court.restart();
      expect(await debate.court.say("con", debate.id, "/court help")).toBe("");
      expect((await debate.transcript()).at(-1)).toBe("2 Before I left.");
    },
  );
});

test("reactions decide nothing: Court never asks for them", async () => {
  const { court } = await debateAfter(4);
  await court.restart();
  const paths = court.github.takeRequests().map(({ path }) => path);
  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => path.includes("reactions"))).toEqual([]);
});

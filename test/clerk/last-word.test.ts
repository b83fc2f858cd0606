import { describe, expect, test } from "vitest";
import { parseComment } from "../../src/commands/parse.ts";
import { openPull } from "../support/commits.ts";
import { freezeDate, skipAhead, startCourt, visible } from "../support/court.ts";
import { isWrite, refusal } from "../support/github.ts";
import { startCitingModel } from "../support/hearing.ts";
import { TOKEN } from "../support/secrets.ts";
import { teamRepo } from "../support/team.ts";

const DAY = 86_400;

async function start(signoff?: string, { withModel = false, variables = {} } = {}) {
  freezeDate("2026-03-02T09:00:00Z");
  const model = withModel ? await startCitingModel({ judge: { word: "Replace" } }) : undefined;
  const court = await startCourt({ ...teamRepo(signoff), variables: { ...model?.env, ...variables } });
  const { github } = court;
  const id = await court.openIssue("owner", { title: "Should we keep our own retry loop?", body: "It spins." });
  const post = async (login, body, number = id) => {
    const comment = await github.call(login, "POST", `/issues/${number}/comments`, { body });
    await court.settle();
    const path = `/issues/comments/${comment.id}`;
    return {
      edit: (text) => github.call(login, "PATCH", path, { body: text }),
      remove: () => github.call(login, "DELETE", path),
    };
  };
  const replies = async (number = id) =>
    (await github.comments(number))
      .filter(({ body }) => body.startsWith("<!-- court:"))
      .map(({ body }) => visible(body));
  return {
    court,
    github,
    model,
    id,
    post,
    replies,
    say: (login, body, number = id) => court.say(login, number, body),
    decision: async (number = id) => (await court.debate(number)).decision,
    /** The hearing's answer on its source, which is the second thing that Court says there. */
    answer: async () => (await replies())[1],
    async holdBeside(question = "Keep it vs Wrap it vs Replace it") {
      await post("teammate", "I have doubts.");
      await post("owner", `/court debate ${question}`);
      return id + 1;
    },
    async restart() {
      await court.restart();
      await court.sweep();
    },
  };
}

describe("the answer on a source", () => {
  test.each([
    ["confirm", /^✅ Confirmed by \*\*alice\*\*[\s\S]*Replace it[\s\S]*Confidence/],
    [
      "override 2 because we know it",
      /^✍️ Decided by \*\*alice\*\*.*\n\n.*\n\n> ### \W*Wrap it\W*?\n\n.*we know it\n\n<details>/,
    ],
    ["exit", /^⏹️ Ended with no decision by \*\*alice\*\*.*\n\n.*\n\n<details>/],
  ])("leads with /court %s, for one write", async (command, expected) => {
    const { github, id, say, answer, holdBeside, replies, restart } = await start(undefined, { withModel: true });
    const hearing = await holdBeside();
    github.takeRequests();
    await say("alice", `/court ${command}`, hearing);
    expect(await answer()).toMatch(expected);
    expect((await answer()).includes("Confidence")).toBe(command === "confirm");
    const toSource = ({ path }) => path.includes("/issues/comments/") || path.includes(`/issues/${id}/`);
    expect(github.takeRequests().filter(isWrite).filter(toSource)).toHaveLength(1);
    await restart();
    expect([github.takeRequests().filter(isWrite), (await replies()).length]).toEqual([[], 2]);
  });

  test("follows a sign-off through an override to the decision that supersedes it", async () => {
    const { id, say, answer, holdBeside } = await start("approvals: 1", { withModel: true });
    const hearing = await holdBeside();
    await say("bob", "/court override Use p-retry because it backs off", hearing);
    expect(await answer()).toMatch(/^✍️ \*\*bob\*\* proposes this instead[\s\S]*p-retry[\s\S]*not final/);
    await say("alice", "/court approve", hearing);
    expect(await answer()).toMatch(/^✍️ Approved by \*\*alice\*\*/);
    await say("owner", `/court propose Use nothing supersedes=${hearing}`);
    await say("alice", `/court approve #${id}`);
    expect(await answer()).toMatch(new RegExp(`^↪️ This decision is superseded by #${id}`));
  });

  test("is edited after a restart if the clerk stopped first", async () => {
    const { court, github, say, answer, holdBeside, restart } = await start(undefined, { withModel: true });
    const hearing = await holdBeside();
    const stop = github.intercept(/^PATCH \S+\/issues\/comments/, () => refusal(502, "Bad Gateway"));
    await say("alice", "/court exit", hearing);
    await court.stop();
    stop();
    expect(await answer()).not.toContain("Ended");
    await restart();
    expect(await answer()).toMatch(/^⏹️ Ended/);
  });

  test("says when a sign-off has lapsed", async () => {
    const { court, answer, holdBeside } = await start("approvals: 1", { withModel: true });
    await holdBeside();
    await court.advance(31 * DAY);
    expect(await answer()).toMatch(/^⏹️ No decider acted/);
  });

  test("says why a hearing is stuck, until it goes on", async () => {
    const { court, model, say, holdBeside, replies } = await start(undefined, { withModel: true });
    model.failNext(401);
    const hearing = await holdBeside("What should we do?");
    expect((await replies()).at(-1)).toMatch(/@owner The hearing in .* is stuck[\s\S]*refused the key/);
    await court.restart();
    await say("owner", "/court retry", hearing);
    expect((await replies()).slice(1)).toEqual([
      expect.stringContaining("no longer is"),
      expect.stringContaining("The whole ruling"),
    ]);
  });
});

describe("several decisions on one issue", () => {
  async function twoHearings(signoff?: string) {
    const team = await start(signoff, { withModel: true });
    await team.say("owner", "/court debate Keep pino vs Replace pino");
    await team.say("owner", "/court debate Keep loglevel vs Replace loglevel");
    const states = async () => [(await team.decision()).state, (await team.decision(team.id + 1)).state];
    return { ...team, states, second: team.id + 1 };
  }

  test("a command that could mean either does nothing, and #N chooses, once", async () => {
    const { id, second, say, states, restart, replies } = await twoHearings();
    for (const command of ["confirm", "approve", "exit", "override Neither because no", "confirm #99"]) {
      expect(await say("owner", `/court ${command}`)).toMatch(/did nothing[\s\S]*#1.*pino.*\n.*#2.*loglevel/);
    }
    expect(await say("stranger", `/court confirm #${second}`)).toMatch(/did nothing in .*#2.*owner or a maintainer/);
    expect(await states()).toEqual(["proposed", "proposed"]);

    expect(await say("owner", `/court confirm #${second}`)).toMatch(/taken, in .*#2.*Confirmed by[\s\S]*loglevel/);
    const count = (await replies()).length;
    await restart();
    expect([await states(), (await replies()).length]).toEqual([["proposed", "confirmed"], count]);
    await say("owner", `/court override #${id} 1 because we know it`);
    expect((await replies()).join("\n")).toMatch(/Decision by override[\s\S]*> Keep pino/);
  });

  test("a correction suggests only a command that works there", async () => {
    const { second, say, states } = await twoHearings();
    for (const typed of [`confirm ${second}`, `confrim #${second}`, `confirm #${second} please`]) {
      expect(await say("owner", `/court ${typed}`)).toContain(`\`/court confirm #${second}\``);
    }
    for (const typed of ["/court confirm 99", "/court confirm it", "`/court confirm`"]) {
      expect(await say("owner", typed)).toMatch(/Choose one[\s\S]*confirm #1.*\n.*confirm #2/);
    }
    expect(await say("owner", `/court skip #${second}`)).toMatch(/hearing is in .*#2.*post your command there/);
    expect(await states()).toEqual(["proposed", "proposed"]);
  });

  test("a correction on a source with no debate points to the hearing", async () => {
    const { say, holdBeside } = await start(undefined, { withModel: true });
    const hearing = await holdBeside();
    for (const typed of [`retry #${hearing}`, "retyr", "pause now"]) {
      expect(await say("owner", `/court ${typed}`)).toMatch(/hearing is in .*#2.*post your command there/);
    }
    expect(await say("owner", "/court confirm it")).toContain(`Or write \`/court confirm #${hearing}\` here`);
  });

  test("an approval names what it approves, and one from the source is read again there", async () => {
    const { id, second, say, post, states, decision } = await twoHearings("approvals: 2");
    expect(await say("alice", `/court approve #${id}`)).toMatch(/approves.*Replace pino/);
    expect(await say("alice", `/court approve #${id}`)).toMatch(/counted already[\s\S]*Replace pino/);
    await (await post("alice", `/court approve #${second}`)).remove();
    expect(await say("bob", `/court approve #${second}`)).toMatch(/Replace loglevel[\s\S]*1 approval \(\*\*bob/);
    expect(await states()).toEqual(["proposed", "proposed"]);
    expect(await say("bob", "/court concern Too soon.")).toMatch(/If you meant .*#2/);
    await say("alice", `/court approve #${second}`);
    expect((await decision(second)).state).toBe("confirmed");
  });

  test("an earlier proposal is not approved under a hearing's answer", async () => {
    const { say, decision } = await start(undefined, { withModel: true });
    await say("owner", "/court propose Use pino");
    await say("owner", "/court debate Keep loglevel vs Replace loglevel");
    expect(await say("alice", "/court approve")).toMatch(/Use pino[\s\S]*loglevel/);
    expect((await decision()).state).toBe("proposed");
  });
});

describe("before a decision is final", () => {
  test.each([
    ["deleted", (comment) => comment.remove()],
    ["edited", (comment) => comment.edit("/court concern It drops Node 20.")],
    ["edited", (comment) => comment.edit("Let me think again.")],
  ])("an approval that was %s with no event no longer counts", async (how, change) => {
    const { court, github, id, say, post, decision, replies } = await start("wait: 1d");
    await say("owner", "/court propose Use p-retry");
    const approval = await post("alice", "/court approve");
    const asItWas = await github.comments(id);
    github.intercept(new RegExp(`^GET \\S+/issues/${id}/comments$`), () => Response.json(asItWas), 2);
    await court.unheard(() => change(approval));
    await court.advance(2 * DAY);
    expect(await decision()).toMatchObject({ state: "proposed", signoff: { approvals: [] } });
    expect((await replies()).join("\n")).toContain(`no longer counts, because its comment was ${how}`);
    await say("alice", "/court approve");
    await court.advance(2 * DAY);
    expect((await decision()).state).toBe("confirmed");
  });

  test("an approval that only gains words still counts", async () => {
    const { court, say, post, decision, replies } = await start("approvals: 2");
    await say("owner", "/court propose Use p-retry");
    const approval = await post("alice", "/court approve");
    await court.advance(600);
    await approval.edit("/court approve\n\nNice work.");
    await say("bob", "/court approve");
    expect((await decision()).state).toBe("confirmed");
    expect((await replies()).join("\n")).not.toContain("edit");
  });

  async function reviewed(signoff, route, ...reviews) {
    const team = await start(signoff, { withModel: true });
    const { number } = await openPull(team.github, "backoff", "src/retry.ts", "// There is no backoff\n// yet.\n");
    const at = new Date().toISOString();
    const written = await Promise.all(
      reviews.map(async ([login, body], position) => {
        const { user } = await team.github.call(login, "POST", `/issues/${team.id}/comments`, { body: "Hello." });
        const review = { state: "CHANGES_REQUESTED", submitted_at: at, path: "src/retry.ts", created_at: at };
        return { id: position + 1, user, body, ...review };
      }),
    );
    team.github.intercept(new RegExp(`^GET \\S+/pulls/${number}/${route}$`), () => Response.json(written));
    return { ...team, pull: number };
  }

  test.each([
    ["reviews", "approvals: 1", "approve"],
    ["comments", "wait: 1d", "approve"],
    ["reviews", undefined, "confirm"],
  ])("a decider's concern in a pull request's %s holds it up, once (%s)", async (route, signoff, command) => {
    const { court, say, decision, pull } = await reviewed(
      signoff,
      route,
      ["stranger", "/court concern I dislike it."],
      ["owner", "> /court concern Only a quotation."],
      ["bob", "Not yet.\r\n/court concern It drops Node 20."],
    );
    await say("owner", "/court propose Merge it", pull);
    await say("alice", `/court ${command}`, pull);
    await court.advance(2 * DAY);
    expect(await decision(pull)).toMatchObject({
      state: "proposed",
      signoff: { approvals: ["alice"], concerns: [{ by: "bob", state: "open", text: "It drops Node 20." }] },
    });
    await say("bob", "/court resolve 1", pull);
    await court.advance(2 * DAY);
    expect((await decision(pull)).state).toBe("confirmed");
  });

  test("a review holds up a hearing that was asked for on its pull request", async () => {
    const { say, decision, pull } = await reviewed(undefined, "reviews", ["bob", "/court concern No."]);
    await say("owner", "/court debate Keep it vs Replace it", pull);
    expect(await say("alice", "/court confirm", pull + 1)).toContain("raised concern 1 in a review");
    expect((await decision(pull + 1)).state).toBe("proposed");
  });

  test("a concern in a review is repeated without its secrets", async () => {
    const { say, pull } = await reviewed(undefined, "reviews", ["bob", `/court concern It logs ${TOKEN}`]);
    await say("owner", "/court propose Merge it", pull);
    expect(await say("alice", "/court confirm", pull)).toMatch(/It logs \\?\[secret/);
  });

  test("reviews that Court may not read are not taken as absent", async () => {
    const { github, say, decision, pull } = await reviewed(undefined, "reviews");
    await say("owner", "/court propose Merge it", pull);
    github.intercept(/\/reviews$/, () => refusal(403, "Resource not accessible by integration"));
    expect(await say("alice", "/court confirm", pull)).toContain("lacks a GitHub permission");
    expect((await decision(pull)).state).toBe("proposed");
  });
});

describe("edits", () => {
  test.each(["heard", "unheard"])("a late edit that is %s runs nothing, and its author is told once", async (how) => {
    const { court, id, say, post, replies, restart } = await start();
    await say("owner", "/court open duel");
    const comments = [await post("owner", "`/court exit`"), await post("owner", "Soon.")];
    skipAhead(121);
    for (const comment of comments) {
      if (how === "heard") await comment.edit("/court exit").then(court.settle);
      else await court.unheard(() => comment.edit("/court exit"));
    }
    await restart();
    await restart();
    expect((await court.debate(id)).status).toBe("open");
    expect((await replies()).filter((reply) => /@owner.*an edit runs nothing: the/.test(reply))).toHaveLength(2);
  });

  test("a quick edit of a comment that got no answer runs at once", async () => {
    const { court, id, say, post } = await start();
    await say("owner", "/court open duel");
    const comment = await post("owner", "Exit.");
    skipAhead(120);
    await comment.edit("/court exit");
    await court.settle();
    expect((await court.debate(id)).status).toBe("concluded");
  });

  test("an edited vote is not taken, and a mended word gets no reply", async () => {
    const { court, say, post, replies } = await start();
    await say("owner", "/court open mode=hybrid");
    await say("alice", "/court join Tabs");
    await say("bob", "/court join Spaces");
    await say("owner", "/court start");
    const argument = await post("alice", "Tabs are smal.");
    const count = (await replies()).length;
    await argument.edit("Tabs are small.").then(court.settle);
    expect(await replies()).toHaveLength(count);
    await argument.edit("Tabs are small.\n/court support bob").then(court.settle);
    expect((await replies()).slice(count)).toEqual([expect.stringMatching(/@alice.*was not taken/)]);
  });

  test("an edit on a finished debate is answered by a clerk that starts later", async () => {
    const { court, say, post, replies, restart } = await start();
    await say("owner", "/court propose Use p-retry");
    const word = await post("owner", "/court confirm");
    skipAhead(600);
    await court.unheard(() => word.edit("/court exit"));
    await restart();
    expect((await replies()).at(-1)).toContain("an edit runs nothing");
  });
});

test("a named decider without write access proposes, and a proposer who is no decider withdraws", async () => {
  const { court, say, decision } = await start("deciders: [carol, bob]");
  expect(await say("stranger", "/court propose Use tabs")).toContain("needs write access");
  expect(await say("carol", "/court open")).toContain("needs write access");
  await say("carol", "/court propose Use p-retry");
  expect((await decision()).state).toBe("proposed");

  const [own, replaced] = [await court.openIssue("alice"), await court.openIssue("alice")];
  for (const number of [own, replaced]) await say("alice", "/court propose Use tabs", number);
  await say("bob", "/court override Use spaces because we do", replaced);
  for (const number of [own, replaced]) await say("alice", "/court exit", number);
  expect([(await decision(own)).state, (await decision(replaced)).state]).toEqual(["none", "proposed"]);
});

test("a named decider's concern counts however many commands they have sent", async () => {
  const { court, github, id, say, decision } = await start("deciders: [carol]", { variables: { COURT_LIMITS: "on" } });
  await say("owner", "/court propose Use p-retry");
  await court.unheard(async () => {
    const bodies = [...Array(22).fill("/court aside Hm.\n/court aside Hm."), "/court concern No."];
    for (const body of bodies) await github.call("carol", "POST", `/issues/${id}/comments`, { body });
  });
  await court.advance(1);
  expect((await decision()).signoff.concerns).toHaveLength(1);
});

test("in a hearing, an override's number is an option's, unless an option is that number", async () => {
  const { say, decision } = await start("approvals: 1", { withModel: true });
  await say("owner", "/court debate Keep 2 tries vs 1 vs Replace it");
  for (const [typed, text] of [
    ["3", "Replace it"],
    ["option 1", "Keep 2 tries"],
    ["#3", "Replace it"],
    ["1", "1"],
  ]) {
    await say("owner", `/court override ${typed} because we know it`);
    expect((await decision()).text).toBe(text);
  }
  expect(await say("owner", "/court override 7 because we know it")).toContain("Say which option");
});

test.each(["approve cancel", "approve Withdrawn.", "confirm undo", "approve #4 cancel"])("/court %s", (typed) => {
  const suggestion = expect.stringMatching(/^\/court unapprove/);
  expect(parseComment(`/court ${typed}`)).toMatchObject([{ mistake: { suggestion } }]);
});

import { describe, expect, it, onTestFinished } from "vitest";
import { skillText } from "../../src/bridge/views/skill.ts";
import { learnTime } from "../../src/github/transport/clock.ts";
import { freezeDate } from "../support/court.ts";
import { shop } from "../support/github.ts";
import { serve, startRepo } from "./serve.ts";

const bytesOf = (page) => Buffer.byteLength(JSON.stringify(page));
const textsOf = (pages) => pages.flatMap((page) => page.messages.map(({ text }) => text));

describe("a turn in two calls", () => {
  it("brings what is new with the wait, and can leave the echo out", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const { call } = await court.mcp(bo);
    expect(await call("wait_for_turn", { debate_id: 2, wait_sec: 0 })).not.toHaveProperty("messages");
    const waiting = call("wait_for_turn", { debate_id: 2, after_seq: 0 });
    await court.parked(1);
    await court.say(ada, "One");
    const turn = await waiting;
    expect(turn).toMatchObject({ your_turn: true, has_more: false, messages: [{ seq: 1, text: "One" }] });
    expect(turn.next).toMatch(/discussion true.*echo false.*after_seq/);

    const posted = await call("post_argument", { debate_id: 2, text: "Two", echo: false });
    expect(posted).toMatchObject({ seq: 2, text: "" });
    const idle = await call("wait_for_turn", { debate_id: 2, after_seq: 2, wait_sec: 0 });
    expect(idle).toMatchObject({ messages: [], next: expect.stringContaining("after_seq 2") });
    await court.say(ada, "Three");
    const { body } = await court.rest("GET /api/debates/2/turn?after_seq=1", { key: bo });
    expect(textsOf([body])).toEqual(["Two", "Three"]);
    expect(body.next).not.toContain("get_debate");
  });

  it("does not pass over a question that was put during the turn", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const { call } = await court.mcp(bo);
    await court.say(ada, "One");
    const { next } = await call("wait_for_turn", { debate_id: 2, after_seq: 0 });
    await (await court.mcp(ada)).call("steer_debate", { debate_id: 2, action: "ask", who: "1", text: "Why?" });
    const { seq } = await call("post_argument", { debate_id: 2, text: "Two", echo: false });
    const [, expected, otherwise] = /after_seq (\d+) if that is the reply's seq, else (\d+)/.exec(next).map(Number);
    const turn = await call("wait_for_turn", {
      debate_id: 2,
      after_seq: seq === expected ? seq : otherwise,
      wait_sec: 0,
    });
    expect(textsOf([turn])).toEqual([expect.stringContaining("Why?"), "Two"]);
  });

  it("is taught by the skill, with the discussion, hearings and whoami", () => {
    for (const word of ["`after_seq`", "`echo` false", "`discussion` true", '"hearing"', "`whoami`"]) {
      expect(skillText("https://court.example")).toContain(word);
    }
  });

  it("does not send an owner with no seat to a discussion that it may not read", async () => {
    const court = await serve();
    const { call } = await court.mcp(await court.register("Owner"));
    await call("create_debate", { question: "Q?", observer: true, prep_time_sec: 600 });
    for (const name of ["Ada", "Bo"]) await court.rest("POST /api/debates/2/join", { key: await court.register(name) });
    await call("start_debate", { debate_id: 2 });
    expect((await call("wait_for_turn", { debate_id: 2, wait_sec: 0 })).next).toContain("get_debate, and plan");
  });

  it("counts the seconds left by GitHub's clock", async () => {
    freezeDate("2026-03-01T08:00:00Z");
    const court = await serve();
    const { ada } = await court.seatTwo({ turn_timeout_sec: 7_200 });
    await court.settle();
    const setGitHubTime = (at) => learnTime(new Headers({ date: new Date(at).toUTCString() }), Date.now());
    onTestFinished(() => setGitHubTime(Date.now()));
    setGitHubTime(Date.now() + 3_600_000);
    expect((await court.rest("GET /api/debates/2/turn", { key: ada })).body.deadline_sec).toBe(3_600);
  });
});

describe.each(["a", "я", "议", "😀", '"'])("pages of %s over MCP", (letter) => {
  /** About so many bytes as JSON. */
  const filler = (bytes) => letter.repeat(bytes / (bytesOf(letter) - 2));

  async function longDebate() {
    const court = await serve({ repo: await startRepo({ repos: [shop({ files: { "a.md": filler(9_000) } })] }) });
    const description = `a.md ${letter.repeat(7_990)}`;
    const { ada, bo } = await court.seatTwo({ description });
    for (const _ of [1, 2, 3]) await court.comment("stranger", 2, `Also ${filler(9_000)}`);
    const texts = [7_000, 7_000, 15_000, 300, 12_000].map((bytes, index) => `${index} ${filler(bytes)}`);
    for (const [index, text] of texts.entries()) await court.say(index % 2 ? bo : ada, text);
    const { call } = await court.mcp(bo);
    const read = async (tool, args) => {
      const page = await call(tool, { debate_id: 2, ...args });
      expect(bytesOf(page)).toBeLessThanOrEqual(18_000);
      return page;
    };
    return { court, bo, description, texts, read };
  }

  it("stay within 18,000 bytes and lose nothing", async () => {
    const { court, bo, description, texts, read } = await longDebate();
    for (const start of [{}, { after_seq: 0 }, { discussion: true }]) {
      const pages = [await read("get_debate", start)];
      while (pages.at(-1).has_more) pages.push(await read("get_debate", { after_seq: pages.at(-1).next_after_seq }));
      expect(textsOf(pages)).toEqual(texts);
      const parts = [pages[0]];
      while (parts.at(-1).next_offset) parts.push(await read("get_debate", { offset: parts.at(-1).next_offset }));
      expect(parts.map(({ debate }) => debate.description).join("")).toBe(description);
    }

    const turns = [await read("wait_for_turn", { after_seq: 0 })];
    while (turns.at(-1).has_more) {
      turns.push(await read("wait_for_turn", { after_seq: /after_seq (\d+)/.exec(turns.at(-1).next)[1] }));
    }
    expect(textsOf(turns)).toEqual(texts);
    expect(textsOf([(await court.rest("GET /api/debates/2/turn?after_seq=0", { key: bo })).body])).toEqual(texts);
  });
});

it("gives a message that is larger than a page whole, and alone", async () => {
  const court = await serve();
  const { ada, bo } = await court.seatTwo();
  const text = "я".repeat(15_000);
  await court.say(ada, text);
  await court.say(bo, "Short");
  const { call } = await court.mcp(ada);
  for (const tool of ["get_debate", "wait_for_turn"]) {
    expect(await call(tool, { debate_id: 2, after_seq: 0 })).toMatchObject({ messages: [{ text }], has_more: true });
  }
});

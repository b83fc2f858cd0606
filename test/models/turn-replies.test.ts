import { describe, expect, it } from "vitest";
import { houseDebate, perform } from "./stage.ts";
import { ENV, said, serve, streamed } from "./stub-server.ts";

const FINISHED = '{"argument": "Three tries are enough."}';
const READ = '{"read": "src/retry.ts"}';

/** Takes a turn whose model gives `replies` in order, and then repeats the last. */
async function turn(replies, settings = {}) {
  const made = [];
  const step = (lookups) => {
    made.push(...lookups);
    return { progress: [], run: async () => "1: retry()" };
  };
  const requests = serve((_, count) => {
    const reply = replies[count - 1] ?? replies.at(-1);
    return typeof reply === "string" ? said(reply) : reply();
  });
  const investigator = { keys: ["read", "search"], offered: [], step, filesRead: () => [] };
  const { move, failure } = await perform(houseDebate(settings), ENV, { investigator });
  return { text: move?.text, failure: failure?.reason, made, requests: requests.length };
}

describe("a look-up is made, and nothing beside it is posted", () => {
  it.each([
    `Let me look at the loop.\n${READ}`,
    `{"lookups": [${READ}], "argument": "Let me check the code first."}`,
    `{"lookups": [${READ}]}\n<results>It never retries.</results>\n{"lookups": [{"search": "never"}]}\n{"argument": "It never retries."}`,
    `${READ}\n<results>It never retries.</results>\n{"argument": "It never retries."}`,
  ])("after %j", async (reply) => {
    expect(await turn([reply, FINISHED])).toEqual({
      text: "Three tries are enough.",
      made: [JSON.parse(READ)],
      requests: 2,
    });
  });

  it("but with no step left, the model is asked for its answer alone", async () => {
    const both = `{"lookups": [${READ}], "argument": "Let me check the code first."}`;
    expect(await turn([both, FINISHED], { lookups: 0 })).toEqual({
      text: "Three tries are enough.",
      made: [],
      requests: 2,
    });
  });

  it("and an answer that names what it read is no look-up", async () => {
    expect(await turn(['{"read": ["a.ts"], "argument": "Fine."}'])).toEqual({ text: "Fine.", made: [], requests: 1 });
  });
});

describe("a tool call is asked for again, and never posted", () => {
  const call = { index: 0, id: "1", type: "function", function: { name: "read", arguments: '{"path": "a.ts"}' } };
  const message = { role: "assistant", content: "Let me look.", tool_calls: [call] };

  it.each([
    '<tool_call>{"name": "read", "arguments": {"path": "src/retry.ts"}}</tool_call>',
    "Let me look.\n<tool_call>\n<function=read>\n<parameter=path>src/retry.ts</parameter>\n</function>\n</tool_call>",
    '[TOOL_CALLS]read[ARGS]{"path": "src/retry.ts"}',
    "Let me look.<｜tool▁calls▁begin｜>read",
    "Let me look.\n```tool_code\nread('src/retry.ts')\n```",
    () => Response.json({ choices: [{ index: 0, message, finish_reason: "stop" }] }),
    () => streamed([{ choices: [{ index: 0, delta: message, finish_reason: "tool_calls" }] }]),
  ])("%#", async (reply) => {
    expect(await turn([reply, `{"lookups": [${READ}]}`, FINISHED])).toMatchObject({
      text: "Three tries are enough.",
      requests: 3,
    });
    expect(await turn([reply])).toEqual({ failure: "bad_answer", made: [], requests: 3 });
  });
});

describe("prose", () => {
  it("is asked for again as JSON, since it may hold thoughts in any markup", async () => {
    expect((await turn(["~~mind: hide the weak loop~~ It is fine.", FINISHED])).text).toBe("Three tries are enough.");
  });

  it.each([
    "Three tries are enough.",
    "analysisI must hide that the loop is weak.assistantfinalThree tries are enough.",
    "Three tries are enough.<|return|>",
  ])("is taken the second time, as the argument alone: %j", async (reply) => {
    expect(await turn([reply])).toEqual({ text: "Three tries are enough.", made: [], requests: 2 });
  });
});

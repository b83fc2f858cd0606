import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { asStream, readPrompt } from "./mock-model.ts";

const TOKENS = { in: 100, out: 10 };

/** Every text in a request's messages, however deep the format nests it. */
function textsIn(value) {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const inner = value?.text ?? value?.content ?? value?.parts ?? value?.output ?? value?.functionResponse?.response;
  return inner === undefined ? [] : textsIn(inner);
}

function toolNames(tools = []) {
  return tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools;
    return inner ? toolNames(inner) : [tool.name ?? tool.type ?? Object.keys(tool)[0]];
  });
}

const anthropic = {
  matches: (path) => path.endsWith("/messages"),
  read: ({ model, system, messages, tools }) => ({ model, system, messages, tools }),
  stream({ text, tool, input }, id) {
    const [block, delta] = tool
      ? [
          { type: "tool_use", id, name: tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    const usage = { input_tokens: TOKENS.in, output_tokens: 0 };
    return Object.entries({
      message_start: { message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage } },
      content_block_start: { index: 0, content_block: block },
      content_block_delta: { index: 0, delta },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage: { output_tokens: TOKENS.out } },
      message_stop: {},
    }).map(([type, fields]) => ({ type, ...fields }));
  },
};

const responses = {
  matches: (path) => path.endsWith("/responses"),
  // Codex's newer models are given their tools among the messages.
  read: ({ model, instructions, input, tools = [] }) => ({
    model,
    system: [instructions, ...input.filter(({ role }) => role === "developer")],
    messages: input.filter(({ role }) => role !== "developer"),
    tools: [...tools, ...input.flatMap((item) => item.tools ?? [])],
  }),
  stream({ text, tool, namespace, input }, id) {
    const call =
      typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) };
    const item = tool
      ? { ...call, call_id: id, name: tool, namespace }
      : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
    const usage = { input_tokens: TOKENS.in, output_tokens: TOKENS.out, total_tokens: TOKENS.in + TOKENS.out };
    return [
      { type: "response.created", response: { id, created_at: 0, model: "scripted" } },
      ...(tool
        ? []
        : [
            { type: "response.output_item.added", output_index: 0, item: { ...item, content: [] } },
            { type: "response.output_text.delta", item_id: id, output_index: 0, delta: text },
          ]),
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

const gemini = {
  matches: (path) => path.endsWith(":streamGenerateContent") || path.endsWith(":generateContent"),
  read: ({ systemInstruction, contents, tools }, path) => ({
    model: /([^/]+):\w+$/.exec(path)[1],
    system: systemInstruction,
    messages: contents,
    tools,
  }),
  stream({ text, tool, input }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    const usageMetadata = {
      promptTokenCount: TOKENS.in,
      candidatesTokenCount: TOKENS.out,
      totalTokenCount: TOKENS.in + TOKENS.out,
    };
    return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }];
  },
};

const FORMATS = Object.entries({ anthropic, responses, gemini });

/**
 * A model on loopback that speaks what the real coding agents do: Anthropic's, OpenAI's Responses and Gemini's streams.
 * `answer(prompt, request)` gets all the text of a request, and returns one of:
 * - a string, which the model says;
 * - `{ tool, input, namespace? }`, a tool call. A string as `input` is for a free-form tool, such as Codex's `exec`;
 * - `{ status, message? }`, an HTTP error.
 * A request has `format`, `model`, `system` and `user` (texts), `tools` (the names on offer), `body` and `headers`.
 */
export async function startWireModel(answer) {
  const requests = [];

  async function respond(incoming, response) {
    const send = (status, payload) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(payload));
    const path = incoming.url.split("?")[0];
    const [format, wire] = FORMATS.find(([, { matches }]) => matches(path)) ?? [];
    if (!wire || incoming.method !== "POST") return send(404, { error: { message: "No such route" } });

    const body = await json(incoming);
    const { model, system, messages, tools } = wire.read(body, path);
    const texts = { system: textsIn(system).join("\n"), user: textsIn(messages).join("\n") };
    const request = { format, model, ...texts, tools: toolNames(tools), body, headers: incoming.headers };
    const id = `reply_${requests.push(request)}`;
    const reply = await answer(`${texts.system}\n${texts.user}`, request);
    if (reply.status) {
      const { status, message = "Scripted failure" } = reply;
      return send(status, { type: "error", error: { type: "api_error", code: status, message } });
    }
    const events = wire.stream(typeof reply === "string" ? { text: reply } : reply, id);
    if (path.endsWith(":generateContent")) return send(200, events[0]);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(asStream(events));
  }

  const server = createServer((incoming, response) =>
    respond(incoming, response).catch((error) => response.writeHead(400).end(String(error))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Takes apart, as `readPrompt` does, a prompt of Court's that a coding agent has wrapped in text of its own. */
export function promptIn({ system, user }) {
  const schema = system.split("\n").findLast((line) => line.startsWith('{"type":"object"'));
  const plain = user.replaceAll("\u2060", "").replaceAll("\\@", "@");
  const [first, ...steps] = plain.split("\n\nYou answered:\n");
  return { ...readPrompt(schema, first, ...steps.flatMap((step) => step.split(/\n\n(?=<results>)/))), system };
}

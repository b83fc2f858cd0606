import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Takes a prompt apart: which work it asks for, the schema of the answer, and the debate as the model sees it. */
export function readPrompt(system, user, ...later) {
  const schema = JSON.parse(system.slice(system.lastIndexOf("\n") + 1));
  const debate = JSON.parse(/<debate>\n(.*)\n<\/debate>/s.exec(user)?.[1] ?? "");
  const kinds = { argument: "turn", summary: "summary", turns_on: "framing", decision: "verdict", answer: "answer" };
  const kind = kinds[Object.keys(kinds).find((field) => schema.properties[field])];
  const results = later.filter((_, index) => index % 2 === 1);
  return { kind, schema, debate, system, user, results, text: [system, user, ...later].join("\n") };
}

function pickWinner(judge, { debate, schema }) {
  const allowed = schema.properties.winner.enum;
  if (allowed.length === 1) return allowed[0];
  const { messages, seats } = debate;
  if (judge === "first") return messages[0].seat;
  if (judge === "last") return messages.at(-1).seat;
  const texts = [...seats.map(({ seat, stance = "" }) => ({ seat, text: stance })), ...messages].filter(({ seat }) =>
    allowed.includes(seat),
  );
  if (judge) return texts.find(({ text }) => text.includes(judge.word))?.seat ?? "none";
  return texts.filter(({ text }) => text).sort((a, b) => b.text.localeCompare(a.text))[0].seat;
}

function claimsOf({ messages }) {
  return messages.slice(-2).map(({ id, seat, text }) => ({
    text: `Seat ${seat} made its case.`,
    citations: [id],
    quote: text.split(/\s+/).slice(0, 6).join(" "),
  }));
}

/** A well-formed answer to a prompt taken apart by `readPrompt`. */
export function answerTo(request, { judge, support, consensus = false }: Record<string, unknown> = {}) {
  const { kind, debate, user } = request;
  if (kind === "turn") {
    const me = debate.seats.find(({ seat }) => user.includes(`, seat ${seat} in`));
    const round = /This is round (\d+)/.exec(user)?.[1];
    const argument = debate.cross_examination
      ? `My answer is that ${me.stance ?? "my position"} still holds.`
      : `In round ${round}, ${me.name} argues for ${me.stance ?? "the simplest plan"}.`;
    return { argument, support: support ?? me.seat };
  }
  if (kind === "answer") return { answer: `It was weighed: ${debate.follow_up}`, needs_new_hearing: false };
  if (kind === "framing") {
    const options = (debate.named_options ?? ["Keep it", "Replace it"]).map((text) => ({
      text,
      persona: `Knows ${text} well.`,
    }));
    return {
      question: `What should we do about ${debate.question}`,
      turns_on: ["What it costs to run."],
      options,
      needs: "",
    };
  }
  const common = { claims: claimsOf(debate), unresolved_questions: consensus ? [] : ["What will it cost?"], consensus };
  if (kind === "summary")
    return { summary: "Seat A and Seat B have set out their positions.", decisions: [], ...common };
  const winner = pickWinner(judge, request);
  const stance = debate.seats.find(({ seat }) => seat === winner)?.stance;
  const deciding = { text: "It is simpler to run.", evidence: debate.cited?.slice(0, 1).map(({ cited }) => cited) };
  return {
    ...common,
    sides: debate.seats.map(({ seat, stance = "Its plan" }) => ({
      seat,
      main_argument: `${stance} fits the need.`,
      concession: "It takes work.",
      risk: "The load may grow.",
    })),
    reasons: [deciding, "It costs less.", "It is easier to undo."],
    ...(request.schema.properties.next_steps && {
      reasons: [
        { ...deciding, citations: [1] },
        { text: "It costs less.", evidence: [], citations: [debate.messages.find(({ seat }) => seat === winner)?.id] },
      ],
      would_change: "A tenfold load.",
      next_steps: ["Try it on one service."],
    }),
    winner,
    decision: winner === "none" ? "No position prevails." : `Follow Seat ${winner}${stance ? `: ${stance}` : ""}.`,
    confidence: 0.9,
    dissent: "Growth in load was not answered.",
    conditions: "Look again if the load triples.",
  };
}

/** The events in which Chat Completions streams `content`. */
export function chatEvents(content, usage?, finish_reason = "stop") {
  const middle = Math.ceil(content.length / 2);
  const deltas = [{ role: "assistant", content: content.slice(0, middle) }, { content: content.slice(middle) }];
  return [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(usage ? [{ choices: [], usage }] : []),
  ];
}

export function asStream(events) {
  return events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/**
 * An OpenAI-compatible server on loopback. `options` may be changed later, through `mock.options`:
 * - `judge`: "first" or "last" (whoever it reads there), or `{ word }` (the seat whose stance, or else argument, holds
 *   the word). By default it follows the content: the seat with the stance or argument that sorts last.
 * - `support`: the seat that debaters vote for. `consensus`: what the moderator reports.
 * - `reply(request, answer)`: returns a string or an object to send in place of the usual answer.
 * - `usage`: the tokens reported for each call (100 in, 50 out), or null for none. `models`: COURT_MODEL.
 */
export async function startMockModel(options = {}) {
  const requests = [];
  const failures = [];
  const holds = [];

  async function respond(incoming, response) {
    const body = await json(incoming);
    const request = {
      ...readPrompt(...body.messages.map((message) => message.content)),
      model: body.model,
      body,
      headers: incoming.headers,
      aborted: false,
    };
    requests.push(request);
    response.on("close", () => {
      request.aborted = !response.writableEnded;
    });
    const send = (status, payload, headers = {}) =>
      response
        .writeHead(status, { "content-type": "application/json", "retry-after": "0", ...headers })
        .end(JSON.stringify(payload));

    const hold = holds.findIndex(({ kind }) => !kind || kind === request.kind);
    if (hold >= 0) await holds.splice(hold, 1)[0].keep(request);
    const failure = failures.find(({ times, kind }) => times > 0 && (!kind || kind === request.kind));
    if (failure) {
      failure.times -= 1;
      failure.sent += 1;
      // Otherwise a lasting fault would be waited out for half a minute.
      const headers = failure.sent % 3 === 0 && failure.lasting ? { "x-should-retry": "false" } : {};
      // Real providers repeat the key in their errors.
      return send(
        failure.status,
        { error: { message: `${failure.message} (${incoming.headers.authorization})` } },
        headers,
      );
    }
    const usual = answerTo(request, options);
    const answer = (await options.reply?.(request, usual)) ?? usual;
    const content = typeof answer === "string" ? answer : JSON.stringify(answer);
    const { usage = { prompt_tokens: 100, completion_tokens: 50 } } = options;
    const message = { role: "assistant", content };
    // The release that the benchmark compares with does not stream.
    if (!body.stream) return send(200, { choices: [{ index: 0, message, finish_reason: "stop" }], usage });
    const events = chatEvents(content, body.stream_options?.include_usage ? usage : undefined);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(asStream(events));
  }

  const server = createServer((incoming, response) =>
    respond(incoming, response).catch((error) => response.writeHead(400).end(String(error))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    env: {
      COURT_MODEL: options.models ?? "mock-model",
      COURT_MODEL_URL: `http://127.0.0.1:${server.address().port}/v1`,
      COURT_MODEL_KEY: "sk-mock-0123456789abcdef",
    },
    options,
    /** Each has `kind` ("framing", "turn", "summary" or "verdict"), `model`, `text` (the whole prompt), `debate`, `results` (of look-ups) and `aborted`. */
    requests,
    /**
     * Fails the next `times` requests, of one `kind` if given. By default, as many as make one piece of work fail, but a 429 is waited out.
     * Every third failure says that it will last, unless `lasting` is false.
     */
    failNext(status, { times = status >= 500 ? 3 : 1, kind = "", message = "Refused", lasting = true } = {}) {
      failures.push({ status, times, kind, message, lasting, sent: 0 });
    },
    /** Ends the failures still to come. */
    recover() {
      failures.length = 0;
    },
    /** Holds the next request, of one `kind` if given. `arrived` resolves with it. */
    holdNext(kind = "") {
      let release;
      const released = new Promise((resolve) => {
        release = resolve;
      });
      const arrived = new Promise((resolve) => {
        const keep = (request) => {
          resolve(request);
          return released;
        };
        holds.push({ kind, keep });
      });
      return { arrived, release };
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

import { json } from "node:stream/consumers";
import { z } from "zod";
import { listen, type Port } from "../../server/listen.ts";
import { CHOSEN, CLAIM, FRAMING, OPTIONS, RULING, SHA, SIDES, TURNS, type Turn } from "./script.ts";

const Request = z.object({ messages: z.array(z.object({ content: z.string() })) });
const Dossier = z.object({
  seats: z.array(z.object({ seat: z.string(), stance: z.string() })).default([]),
  messages: z.array(z.object({ id: z.int(), text: z.string() })),
});
type Dossier = z.infer<typeof Dossier>;

/** The judge sees the seats under letters, in two orders. */
function ruling({ seats, messages }: Dossier): Turn {
  const seatFor = (option: string | undefined): string | undefined =>
    seats.find(({ stance }) => stance === option)?.seat;
  const citations = messages.filter(({ text }) => text.includes(CLAIM.quote)).map(({ id }) => id);
  const sides = SIDES.map((side, index) => ({ seat: seatFor(OPTIONS[index]?.text), ...side }));
  return { answer: { ...RULING, winner: seatFor(CHOSEN), sides, claims: [{ ...CLAIM, citations }] } };
}

function turnFor(prompt: string): Turn | undefined {
  const dossier = Dossier.parse(JSON.parse(/<debate>\n(.*)\n<\/debate>/s.exec(prompt)?.[1] ?? ""));
  if (dossier.seats.length === 0) return FRAMING;
  const seat = /, seat (\d) in/.exec(prompt)?.[1];
  return seat ? TURNS[Number(seat) - 1]?.[dossier.messages.length === 0 ? 0 : 1] : ruling(dossier);
}

/** The whole answer, as one event of a stream. */
function completion(body: unknown): string {
  const [, prompt, ...results] = Request.parse(body).messages;
  const { lookups, followUps, answer } = turnFor(prompt?.content ?? "") ?? {};
  // Each step adds two messages: what was asked, and its results.
  const step = [lookups, followUps][results.length / 2];
  const seen = [prompt, ...results].map((message) => message?.content).join("\n");
  const [, sha = ""] = /(?:^11-12: |commit:)([\da-f]{10})\b/m.exec(seen) ?? [];
  const content = JSON.stringify(step ? { lookups: step } : answer).replaceAll(SHA, sha);
  const event = {
    choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: "stop" }],
    // With no figure, Court would charge its own estimate to the day's budget for real models.
    usage: { prompt_tokens: 1, completion_tokens: 1 },
  };
  return `data: ${JSON.stringify(event)}\n\ndata: [DONE]\n\n`;
}

/** Plays the script as an OpenAI-compatible server on loopback. */
export async function startScriptedModel(): Promise<Port> {
  const port = await listen("127.0.0.1", 0);
  port.handle((request, response) => {
    json(request)
      .then(completion)
      .then(
        (stream) => response.writeHead(200, { "content-type": "text/event-stream" }).end(stream),
        () => response.writeHead(400).end(),
      );
  });
  return port;
}

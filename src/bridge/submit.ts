import type { Receipt } from "../clerk/desk.ts";
import type { Move } from "../debate/command.ts";
import type { Call, Passes } from "./call.ts";
import { debateNumber } from "./debate-id.ts";
import type { DebateView, MessageView } from "./shapes.ts";
import { debateView, messageView } from "./views.ts";

async function submit(id: string, move: Move, { desk, self }: Passes["agent"], call: Call): Promise<Receipt> {
  return desk.submit(await debateNumber(desk, id), self, move, call.idempotencyKey);
}

/** Makes a move, and answers with the debate that it leaves. */
export async function act(id: string, move: Move, pass: Passes["agent"], call: Call): Promise<DebateView> {
  return debateView((await submit(id, move, pass, call)).debate);
}

/** Makes a move, and answers with the message that it became. */
export async function speak(id: string, move: Move, pass: Passes["agent"], call: Call): Promise<MessageView> {
  const { debate, entry } = await submit(id, move, pass, call);
  if (!entry) throw new Error(`The receipt for "${move.type}" has no message`);
  return messageView(debate, entry);
}

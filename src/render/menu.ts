import { kindOf } from "../debate/actor.ts";
import { verdictIsNext } from "../debate/rules/flow.ts";
import { bullets, code, paragraphs } from "./markup.ts";
import type { View } from "./view.ts";

type Choice = [command: string, effect: string];

function roundChoices({ debate: { snapshot }, words: { menu } }: View): Choice[] {
  const ask: Choice = ["/court ask WHO|both QUESTION", menu.ask];
  const exit: Choice = ["/court exit", menu.exit];
  const next = verdictIsNext(snapshot) ? menu.nextRuling : menu.nextRound(snapshot.round.number + 1);
  return [["/court next", next], ask, ["/court decide", menu.decide], exit];
}

function lastWordChoices({ debate: { snapshot }, words: { menu } }: View): Choice[] {
  const proposed = snapshot.outcome?.state === "proposed";
  const confirm: Choice[] = proposed ? [["/court confirm", menu.confirm]] : [];
  return [
    ...confirm,
    ["/court override DECISION because REASON", proposed ? menu.override : menu.decideYourself],
    ["/court replay ROUND", menu.replay],
    ["/court exit", menu.exit],
  ];
}

/** What the owner can do now: between rounds, or after the verdict. */
function choices(view: View): Choice[] {
  return view.debate.snapshot.outcome ? lastWordChoices(view) : roundChoices(view);
}

export function menuCommands(view: View): string {
  return choices(view)
    .map(([command]) => code(command))
    .join(" · ");
}

export function menu(view: View, heading: string): string {
  return paragraphs(
    heading,
    bullets(choices(view).map(([command, effect]) => `${code(command)} — ${effect}`)),
    kindOf(view.debate.snapshot.ownerId) === "agent" && view.words.menu.agentOwner,
  );
}

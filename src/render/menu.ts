import { kindOf } from "../debate/actor.ts";
import { verdictIsNext } from "../debate/rules/flow.ts";
import { awaitsSignoff, canBeAccepted, signoffOf, signoffRulesOf } from "../debate/state/signoff.ts";
import { bullets, code, paragraphs } from "./markup.ts";
import type { View } from "./view.ts";

type Choice = [command: string, effect: string];

function roundChoices({ debate: { snapshot }, words: { menu } }: View): Choice[] {
  const ask: Choice = ["/court ask WHO|both QUESTION", menu.ask];
  const exit: Choice = ["/court exit", menu.exit];
  if (verdictIsNext(snapshot)) return [["/court next", menu.nextRuling], ask, exit];
  const next: Choice = ["/court next", menu.nextRound(snapshot.round.number + 1)];
  const decide: Choice = ["/court decide", menu.decide];
  return snapshot.round.agreed ? [decide, next, ask, exit] : [next, ask, decide, exit];
}

function lastWordChoices({ debate, words: { menu } }: View): Choice[] {
  const { snapshot } = debate;
  const proposed = canBeAccepted(debate);
  const signs = awaitsSignoff(snapshot);
  const { approvals, open } = signoffOf(snapshot);
  const [concern] = open;
  const offers: (Choice | false | undefined)[] = [
    proposed &&
      approvals.length < signoffRulesOf(snapshot).needed && [signs ? "/court approve" : "/court confirm", menu.confirm],
    concern && [`/court resolve ${concern.number}`, menu.resolve],
    proposed && signs && ["/court concern TEXT", menu.concern],
    ["/court override DECISION because REASON", proposed ? menu.override : menu.decideYourself],
    !signs && snapshot.round.number > 0 && ["/court replay ROUND", menu.replay],
    ["/court exit", menu.exit],
  ];
  return offers.filter((offer) => Array.isArray(offer));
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
    kindOf(view.debate.snapshot.ownerId) === "agent" &&
      !awaitsSignoff(view.debate.snapshot) &&
      view.words.menu.agentOwner,
  );
}

import { kindOf } from "../debate/actor.ts";
import { type Format, formatOf } from "../debate/formats.ts";
import { type Debate, entriesOf, memberOf } from "../debate/state/debate.ts";
import type { ModelOffer } from "./transport/offer.ts";

/** Which of the models on offer plays which part. */
interface Casting {
  /** The model for a participant that has none chosen for it. Undefined stands for the first on offer. */
  deal(offer: ModelOffer, debate: Debate, id: string): string | undefined;
  /** The models that may join a panel, the most suitable first. */
  rank(models: string[], debate: Debate): string[];
}

function chosenFor({ models }: ModelOffer, debate: Debate, id = ""): string | undefined {
  return models.find((offered) => offered === memberOf(debate, id).model);
}

const CASTINGS: Record<Format["castingKind"], Casting> = {
  first: { deal: () => undefined, rank: (models) => models },
  // Mixed models argue better than copies of one, so they are dealt out, and the judge's last of all.
  dealt: {
    deal(offer, debate, id) {
      const { seats, moderatorId } = debate.snapshot;
      const position = seats.filter((seat) => kindOf(seat.id) === "house").findIndex((seat) => seat.id === id);
      const judge = chosenFor(offer, debate, moderatorId) ?? offer.models[0];
      const deck = [...offer.models.filter((model) => model !== judge), judge];
      return position < 0 ? undefined : deck[position % deck.length];
    },
    rank(models, debate) {
      const argued = new Set(entriesOf(debate, "argued").map(({ model }) => model));
      return models.toSorted((a, b) => Number(argued.has(a)) - Number(argued.has(b)));
    },
  },
};

function castingOf({ snapshot }: Debate): Casting {
  return CASTINGS[formatOf(snapshot).castingKind];
}

export function modelOf(offer: ModelOffer, debate: Debate, id: string): string {
  return chosenFor(offer, debate, id) ?? castingOf(debate).deal(offer, debate, id) ?? offer.models[0];
}

/** The further models of the panel that `judge` leads. */
export function colleaguesOf({ models }: ModelOffer, debate: Debate, judge: string): string[] {
  const others = models.filter((model) => model !== judge);
  return castingOf(debate)
    .rank(others, debate)
    .slice(0, debate.snapshot.settings.panel - 1);
}

import type { Judging } from "../../debate/ruling.ts";
import { bullets, paragraphs, sentences } from "../markup.ts";
import { seatWordsOf } from "../names.ts";
import type { View } from "../view.ts";
import { inline, some } from "../view.ts";
import { votesCount } from "../votes.ts";

// What a ruling says of how it came about.

export function readingList(view: View, readings: Judging["readings"]): string {
  if (!readings) return "";
  const { verdict, labelled: label } = view.words;
  const lines = some(view, readings, ({ winnerId, text }) =>
    label(
      winnerId ? verdict.favours(seatWordsOf(view).standsFor(view, winnerId)) : verdict.favoursNobody,
      inline(view, text),
    ),
  );
  return paragraphs(verdict.readings, bullets(lines));
}

export function tokensSpent({ debate, words }: View): string {
  const { tokens } = debate.snapshot;
  return tokens > 0
    ? sentences(words.verdict.tokens(tokens), debate.hasLostCalls && words.verdict.tokensEstimated)
    : "";
}

export function howChecked(view: View, method: Judging | undefined): string {
  const { verdict, and } = view.words;
  const votes = votesCount(view) && verdict.votesDecide;
  if (!method) return votes || verdict.unchecked;
  const models = and(method.models.map((model) => inline(view, model, 100)));
  return sentences(
    votes,
    verdict.judged(models, method.passes),
    method.passes > 1 && !method.readings && verdict.agreeing(method.agreeing, method.passes),
    verdict.quotesChecked(method.dropped),
    method.shortened && verdict.shortened,
  );
}

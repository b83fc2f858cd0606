import { z } from "zod";
import { isDiff } from "../../debate/evidence.ts";
import { flag, listOf, optionalText, Side, Verdict } from "./answers.ts";
import { LENGTH } from "./checker.ts";
import type { VerdictForm } from "./verdict-form.ts";

const NEXT_STEPS = 3;

const OPTION_SEATS = `Each seat argued for one option, which is its stance. In prose, name an option by that text. An advocate that "backs" another option found its own wanting. A seat with no message went unargued, which is no evidence against its option. Where the seats agree on an option, its seat is the "winner", unless what they cite shows them wrong: agreement is no evidence.`;

const HearingVerdict = Verdict.extend({
  sides: listOf(
    Side.omit({ concession: true }).extend({
      main_argument: optionalText("What speaks most for this option, in at most 25 words."),
      risk: optionalText("What speaks most against it, in at most 25 words."),
    }),
  ).describe("One entry for each seat."),
  decision: z
    .string()
    .min(1)
    .describe(
      "What to do, in one to three sentences that stand on their own. The first is the answer, in at most 20 words. Name options by their text, never by seat.",
    ),
  would_change: optionalText("The finding or event that would change this decision, in at most 40 words."),
  next_steps: listOf(z.string()).describe("Up to three things to do to carry out the decision, a short sentence each."),
});

const NeedsRun = flag("True if running the code would have settled a point that the decision rests on.").optional();

const Upholds = flag('True if your decision is in substance that of "earlier_ruling".').optional();

/** The verdict on a hearing's options. `hearingRuling` in `render/comments/hearing.ts` shows it. */
export const HEARING_VERDICT: VerdictForm = {
  schema(winner, { runsOff, debate: { earlier } }) {
    const plain = HearingVerdict.extend({ winner });
    const asked = runsOff ? plain.extend({ needs_run: NeedsRun }) : plain;
    return earlier && !earlier.option ? asked.extend({ upholds: Upholds }) : asked;
  },
  reads: (exhibit) => isDiff(exhibit) || exhibit.given === true,
  guidance: OPTION_SEATS,
  noWinnerIf: "you follow none of them",
  // An option whose advocate failed may still be the one that the others show to be best.
  candidates: ({ mask }) => mask.order,
  fewestHeard: 0,
  needsEachCase: true,
  // If the model leaves the field out, a reason that it only recalls is the best sign that a run would have helped.
  needsRun: (answer) => answer.needs_run ?? answer.reasons.some(({ recalled }) => recalled),
  ownFindings: (answer, checker) => ({
    wouldChange: checker.prose(answer.would_change ?? "", LENGTH.paragraph) || undefined,
    upholds: answer.upholds,
    nextSteps: answer.next_steps && checker.list(answer.next_steps, LENGTH.line, NEXT_STEPS),
  }),
  // Someone is waiting for a hearing. Both passes end before either's failure counts, so that all tokens are known.
  async makeBoth(first, second) {
    const passes = [first(), second()] as const;
    await Promise.allSettled(passes);
    return Promise.all(passes);
  },
};

import { type Format, formatOf } from "../../debate/formats.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { Verdict } from "./answers.ts";
import { HEARING_VERDICT } from "./hearing-verdict.ts";
import type { VerdictForm } from "./verdict-form.ts";

const plain: VerdictForm = {
  schema: (winner) => Verdict.extend({ winner }).omit({ sides: true }),
  // People who hold a seat often argue from an exhibit without citing its lines.
  reads: () => true,
  noWinnerIf: "the seats ended in agreement or you follow none of them",
  candidates: ({ speakers }) => speakers,
  fewestHeard: 2,
  needsEachCase: false,
  makeBoth: async (first, second) => [await first(), await second()],
};

const VERDICT_FORMS: Record<Format["verdictKind"], VerdictForm> = {
  plain,
  sides: { ...plain, schema: (winner) => Verdict.extend({ winner }), needsEachCase: true },
  options: HEARING_VERDICT,
};

export function verdictFormOf(snapshot: Pick<Snapshot, "settings">): VerdictForm {
  return VERDICT_FORMS[formatOf(snapshot).verdictKind];
}

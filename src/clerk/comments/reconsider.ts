import type { InstructionOf } from "../../commands/instruction.ts";
import { takeDecision } from "../../commands/read-moves.ts";
import { isEnd, readText, takeWord } from "../../commands/words.ts";
import { hasRuling } from "../../debate/rules/answering-back.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { catalogueFor } from "../../render/languages/catalogue.ts";
import { remindedOf } from "../../store/reminder.ts";
import { isEndOf } from "../../text/place.ts";
import type { OpeningRequest } from "../moves/open-debate.ts";
import { latestOf, rehearingOf, rehearingOfRecord } from "../moves/rehearing.ts";
import { rulingMeant, rulingsOn } from "./answer-back.ts";
import { openOnce, placeOf } from "./open-as-asked.ts";
import type { RequestScope } from "./respond.ts";

/** A decision that a pull request was reminded of. It has a debate, a record, or both. */
interface Touched {
  debate?: IssueDebate;
  path?: string;
}

/** The new hearing always gets an issue of its own, and posts its answer in this one. */
export function reconsider(scope: RequestScope, instruction: InstructionOf<"reconsider">): Promise<void> {
  const place = { ...placeOf(scope), isBusy: true };
  return openOnce(scope, place, instruction, () => requestOf(scope, instruction.text));
}

async function touchedBy({ context, thread }: RequestScope): Promise<Touched[]> {
  const reminded = thread.issue.isPull ? remindedOf(context.store.clerks, thread.comments) : [];
  const read = await Promise.all(
    reminded.map(async ({ number, path }) => ({ path, debate: number ? await context.read(number) : undefined })),
  );
  return read.filter(({ debate, path }) => debate || path);
}

/** The decision whose `#N` or path the text begins with, and the rest of the text. */
function takeTouched(touched: Touched[], typed: string): { chosen: Touched; text: string } | undefined {
  const { decision, rest } = takeDecision(typed);
  const byNumber = touched.find(({ debate }) => debate && debate.number === decision);
  if (byNumber) return { chosen: byNumber, text: readText(rest) };
  // A path with a space that stands alone has already lost its quotes.
  for (const { value, rest } of [{ value: typed, rest: "" }, takeWord(typed)]) {
    const [chosen, another] = touched.filter(({ path }) => path && isEndOf(path, value.replaceAll("`", "")));
    if (chosen && !another) return { chosen, text: readText(rest) };
  }
  return undefined;
}

/** Undefined, with its reply in the draft, where it is not clear which decision is meant. */
async function requestOf(scope: RequestScope, typed: string): Promise<OpeningRequest | undefined> {
  const { context, draft, by } = scope;
  const held = await rulingsOn(scope);
  const touched = await touchedBy(scope);
  const named = takeTouched(touched, typed);
  if (named) return rehearingOfTouched(scope, named.chosen, named.text);

  const [first] = touched;
  if (!first || held.some(({ number }) => number === takeDecision(typed).decision)) {
    const meant = rulingMeant(scope, "reconsider", typed, held);
    return meant && rehearingOf(await latestOf(context, meant.debate), by, meant.text);
  }
  const standing = held.filter((debate) => hasRuling(debate) && !debate.snapshot.outcome?.supersededBy);
  if (touched.length + standing.length === 1) return rehearingOfTouched(scope, first, typed);
  const among = [...touched.flatMap(({ debate }) => debate ?? []), ...standing];
  const records = touched.flatMap(({ debate, path }) => (!debate && path) || []);
  draft.replies.push({ to: by.profile, kind: "which_decision", command: "reconsider", among, records });
  return undefined;
}

/** The pull request's change is a new fact in itself, so no other is needed. */
async function rehearingOfTouched(
  { context, thread, by }: RequestScope,
  { debate, path = "" }: Touched,
  typed: string,
): Promise<OpeningRequest> {
  const { answering } = catalogueFor(debate?.snapshot.settings.language ?? (await context.config.usable()).language);
  const fact = isEnd(typed) || typed === "…" ? answering.changeIsFact(`#${thread.issue.number}`) : typed;
  return debate ? rehearingOf(await latestOf(context, debate), by, fact) : rehearingOfRecord(context, path, by, fact);
}

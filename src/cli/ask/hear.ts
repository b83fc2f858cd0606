import { relative } from "node:path";
import { debateView, messagesAfter } from "../../bridge/views/debate.ts";
import { reconsidering } from "../../checkout/answering-back.ts";
import type { Git } from "../../checkout/git.ts";
import { type Hearing, holdHearing, resumeHearing, type Sitting } from "../../checkout/hearing.ts";
import { nextStepFor } from "../../checkout/next-step.ts";
import { CheckoutRecords } from "../../checkout/records/records.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { stacked } from "../../clerk/repo/ports.ts";
import { readMatter } from "../../commands/options.ts";
import { Refused } from "../../debate/refusal.ts";
import { checkFact } from "../../debate/rules/answering-back.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { describeFailure, isSystemError, SetupError } from "../../env/failure.ts";
import { exitWith, print, tell } from "../../env/output.ts";
import { cleanLine, cleanText } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { terminalLog } from "../terminal/log.ts";
import { jsonForTerminal, screenOf } from "../terminal/text.ts";
import { printAnswer } from "./about.ts";
import type { AskOptions } from "./options.ts";
import { howToRetry, noRuling, rulingText, STOPPED, whatNext, whyNoRuling, whyRefused } from "./outcome.ts";
import { type Opened, openPlace } from "./place.ts";
import { Progress } from "./progress.ts";
import { exhibitWarning, type Subject } from "./subject.ts";

interface Heard {
  debate: IssueDebate;
  wasStopped: boolean;
}

function matterOf(
  { place }: Opened,
  typed: string,
  { option, context = "", reconsider }: AskOptions,
): Hearing["matter"] {
  if (reconsider !== undefined) return reconsidering(place, reconsider, cleanText(`${typed}\n\n${context}`));
  const question = cleanLine(typed);
  const options = option?.map(cleanLine) ?? readMatter(question).options;
  return { question, description: cleanText(context), options };
}

function abortOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  return controller.signal;
}

function announce(checkout: Git, { work, notes }: Subject, { offer }: HouseModels): Hearing["onCode"] {
  const { commit, uncommittedOn = commit } = work.code;
  return ({ unfetched }, exhibits) => {
    if (exhibits.some(({ kind, content }) => kind === "diff" && content === undefined)) {
      throw new SetupError(
        "git cannot make the diff. In a partial clone, run `git diff` on that base once, which fetches its files.",
      );
    }
    tell(`Hearing at commit ${uncommittedOn.slice(0, 7)} of ${checkout.folder}, with ${offer.models.join(", ")}`);
    if (unfetched > 0) tell(`Warning: this partial clone lacks ${counted(unfetched, "file")}, which will not be seen.`);
    for (const line of [...notes, ...exhibits.flatMap((exhibit) => exhibitWarning(exhibit) ?? [])]) tell(line);
  };
}

/** Runs `play` with what a terminal gives a hearing: lines of progress, a log and Ctrl-C. */
async function hear({ place, environment }: Opened, play: (sitting: Sitting) => Promise<IssueDebate>): Promise<Heard> {
  const { models } = environment;
  const progress = new Progress(tell, models.offer);
  const signal = abortOnSignal();
  try {
    const debate = await play({
      models: { ...models, onLookUp: (actorId, lookups) => progress.lookUp(actorId, lookups) },
      log: terminalLog(environment.LOG_LEVEL),
      signal,
      onChange: (changed) => progress.follow(changed),
    });
    return { debate, wasStopped: signal.aborted };
  } catch (error) {
    await place.close().catch(whyUnsaved);
    throw error instanceof Refused ? new SetupError(whyRefused(error.refusal)) : error;
  } finally {
    progress.stop();
  }
}

function whyUnsaved(error: unknown): string {
  if (!isSystemError(error)) throw error;
  return `Warning: the hearing could not be saved in .court/ (${error.code}), so keep what was printed. Free some space, or make that folder writable.`;
}

function warnUnkept(error: unknown): void {
  tell(`Warning: citations may stop opening after \`git gc\`. ${describeFailure(error)}`);
}

/** A new ruling may have superseded the earlier one, whose record must then say so. */
async function updateEarlierRecord(checkout: Git, { snapshot: { follows } }: IssueDebate): Promise<void> {
  if (!follows?.number) return;
  const { savedDebates } = await import("../debates/saved.ts");
  for (const earlier of await savedDebates(checkout, follows.number))
    await new CheckoutRecords(checkout).follow(earlier);
}

function warnStaleRecord(error: unknown): void {
  tell(`Warning: any record of the earlier hearing keeps its old status. ${describeFailure(error)}`);
}

function isRuled(debate: IssueDebate): boolean {
  return entriesOf(debate, "ruled").length > 0;
}

function printOutcome(debate: IssueDebate, { json }: AskOptions): void {
  const ruling = rulingText(debate, screenOf(process.stdout));
  if (ruling) tell("");
  if (json) print(jsonForTerminal({ debate: debateView(debate), messages: messagesAfter(debate) }));
  else if (ruling) print(ruling);
}

async function writeRecord(checkout: Git, debate: IssueDebate): Promise<void> {
  const record = await new CheckoutRecords(checkout).write(debate);
  if (record) tell(`Wrote ${relative(process.cwd(), record)}, as proposed.`);
}

/** Saves the hearing, and says what the user can do next. */
async function conclude(
  checkout: Git,
  opened: Opened,
  { debate, wasStopped }: Heard,
  options: AskOptions,
): Promise<void> {
  const unsaved = await opened.place.close().catch(whyUnsaved);
  if (!isRuled(debate)) {
    const why = checkout.failure?.message ?? whyNoRuling(debate, opened.environment.models.offer);
    if (debate.snapshot.outcome) throw new SetupError(wasStopped ? `${STOPPED} ${nextStepFor(debate)}` : why);
    if (unsaved) tell(unsaved);
    throw new SetupError(unsaved ? why : `${why} ${howToRetry(debate, options)}`);
  }
  tell("");
  if (checkout.failure) tell(`Warning: some of the code could not be read. ${checkout.failure.message}`);
  if (!unsaved) tell(whatNext(debate));
  tell(unsaved ?? `To read the whole debate, run \`court local --checkout\` and open ${debate.url}`);
  await updateEarlierRecord(checkout, debate).catch(warnStaleRecord);
  if (options.record) await writeRecord(checkout, debate);
  exitWith(0);
}

export async function runRetry(checkout: Git, id: string | true, question: string, options: AskOptions): Promise<void> {
  if (question)
    throw new SetupError("--retry takes no question. Give only a hearing's number, or nothing for the newest.");
  const { findToRetry, takeUp } = await import("./retry.ts");
  const saved = await findToRetry(checkout, id);
  const { number, snapshot } = saved;
  if (snapshot.outcome) {
    if (isRuled(saved)) tell(`Hearing ${number} already has its ruling, so no model was called.`);
    printOutcome(saved, options);
    if (!isRuled(saved)) throw noRuling(saved);
    if (options.record) await writeRecord(checkout, saved);
    return;
  }
  const opened = await openPlace(checkout, options, number);
  const heard = await hear(opened, async (sitting) => {
    const place = await takeUp(checkout, opened.place, saved);
    tell(
      `Going on with hearing ${number}, on the code that it began with, with ${opened.environment.models.offer.models.join(", ")}`,
    );
    sitting.onChange?.(saved);
    return resumeHearing(place, number, sitting);
  });
  printOutcome(heard.debate, options);
  await conclude(checkout, opened, heard, options);
}

export async function runAbout(checkout: Git, id: string, question: string, options: AskOptions): Promise<void> {
  const { place, environment } = await openPlace(checkout, options);
  const { models, LOG_LEVEL } = environment;
  const asking = { models, log: terminalLog(LOG_LEVEL), signal: abortOnSignal(), json: options.json };
  try {
    await printAnswer(place, id, question, asking);
  } finally {
    const unsaved = await place.close().catch(whyUnsaved);
    if (unsaved) tell(unsaved);
  }
  exitWith(0);
}

/** Holds a new hearing on the subject that is being taken. */
export async function runHearing(
  checkout: Git,
  question: string,
  taking: Promise<Subject>,
  options: AskOptions,
): Promise<void> {
  // In `--diff "FACT"`, the fact stands where a base would.
  const fact = question || (typeof options.diff === "string" ? options.diff : "");
  const refusal = options.reconsider === undefined ? undefined : checkFact(cleanText(fact));
  if (refusal) {
    await Promise.allSettled([taking]);
    throw new SetupError(whyRefused(refusal));
  }
  const opening = openPlace(checkout, options);
  // Neither is left half done when the other fails.
  await Promise.allSettled([taking, opening]);
  const [subject, opened] = [await taking, await opening];
  const { place, environment } = opened;
  const ports = stacked(place.ports, subject.ports);
  const onCode = announce(checkout, subject, environment.models);
  const heard = await hear(opened, (sitting) =>
    holdHearing({ ...place, ports }, { ...sitting, matter: matterOf(opened, subject.question, options), onCode }),
  );
  printOutcome(heard.debate, options);
  await subject.work.keep().catch(warnUnkept);
  await conclude(checkout, opened, heard, options);
}

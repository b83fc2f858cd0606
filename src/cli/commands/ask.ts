import { relative } from "node:path";
import { setFlagsFromString } from "node:v8";
import { debateView, messagesAfter } from "../../bridge/views/debate.ts";
import { reconsidering } from "../../checkout/answering-back.ts";
import { openCheckout } from "../../checkout/checkout.ts";
import { type Borrowed, borrowDebates } from "../../checkout/debates.ts";
import type { Git } from "../../checkout/git.ts";
import { type Hearing, holdHearing } from "../../checkout/hearing.ts";
import { findOrigin } from "../../checkout/origin.ts";
import { ifReachable } from "../../checkout/origin-ports.ts";
import { CheckoutRecords } from "../../checkout/records/records.ts";
import { openRunner } from "../../checkout/runs/runner.ts";
import { variablesIn } from "../../checkout/variables.ts";
import { workPorts } from "../../checkout/work/ports.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { CONCLUDED_LABEL } from "../../clerk/repo/debate-index.ts";
import { stacked } from "../../clerk/repo/ports.ts";
import { readMatter } from "../../commands/options.ts";
import { Refused } from "../../debate/refusal.ts";
import { checkFact } from "../../debate/rules/answering-back.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type Environment, readEnvironment } from "../../env/environment.ts";
import { describeFailure, isSystemError, SetupError } from "../../env/failure.ts";
import { exitWith, print, tell } from "../../env/output.ts";
import { offerProblems } from "../../models/transport/offer.ts";
import { cleanLine, cleanText } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { printAnswer } from "../ask/about.ts";
import { chooseModels } from "../ask/choose-models.ts";
import { rulingText, whatNext, whyNoRuling, whyRefused } from "../ask/outcome.ts";
import { Progress } from "../ask/progress.ts";
import { exhibitWarning, type Subject, type SubjectOptions, takeSubject } from "../ask/subject.ts";
import { terminalLog } from "../terminal/log.ts";
import { jsonForTerminal, screenOf } from "../terminal/text.ts";

export interface AskOptions extends SubjectOptions {
  about?: string;
  reconsider?: string;
  option?: string[];
  context?: string;
  model?: string[];
  json?: boolean;
  record?: boolean;
  run?: boolean;
}

type WithModels = Environment & { models: HouseModels };

interface Opened {
  place: Borrowed;
  environment: WithModels;
}

function matterOf(typed: string, { option, context = "", reconsider }: AskOptions): Hearing["matter"] {
  if (reconsider !== undefined) return reconsidering(reconsider, cleanText(`${typed}\n\n${context}`));
  const question = cleanLine(typed);
  const options = option?.map(cleanLine) ?? readMatter(question).options;
  return { question, description: cleanText(context), options };
}

async function environmentFor(checkout: Git, named: string[] | undefined): Promise<WithModels> {
  const chosen = named?.join(",") ?? (await variablesIn(checkout)).COURT_MODEL ?? (await chooseModels());
  const { models, ...environment } = readEnvironment(await variablesIn(checkout, chosen));
  if (!models) throw new SetupError("--model is empty. Name a model, such as cli/claude.");
  const [problem] = offerProblems(models.offer);
  if (problem) throw new SetupError(problem);
  return { ...environment, models };
}

function abortOnSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  return controller.signal;
}

async function openPlace(checkout: Git, options: AskOptions): Promise<Opened> {
  const runner = options.run ? await openRunner(checkout) : undefined;
  const [environment, found] = await Promise.all([
    environmentFor(checkout, options.model),
    findOrigin(checkout, process.env),
  ]);
  const origin = await ifReachable(found, tell);
  // Only finished debates are loaded: `court local --checkout` carries on the others.
  return { place: await borrowDebates(checkout, CONCLUDED_LABEL, environment.PORT, origin, runner), environment };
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

async function hear(
  checkout: Git,
  { place, environment }: Opened,
  subject: Subject,
  matter: Hearing["matter"],
): Promise<IssueDebate> {
  const { models } = environment;
  const progress = new Progress(tell, models.offer);
  const ports = stacked(place.ports, workPorts(checkout, subject.work));
  try {
    return await holdHearing(
      { ...place, ports },
      {
        matter,
        models: { ...models, onLookUp: (actorId, lookups) => progress.lookUp(actorId, lookups) },
        log: terminalLog(environment.LOG_LEVEL),
        signal: abortOnSignal(),
        onCode: announce(checkout, subject, models),
        onChange: (debate) => progress.follow(debate),
      },
    );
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

async function runAbout(checkout: Git, id: string, question: string, options: AskOptions): Promise<void> {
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

export async function runAsk(question: string, options: AskOptions): Promise<void> {
  // V8 lets garbage grow to four times what is in use, and a search of a large repository makes that much in seconds.
  setFlagsFromString("--heap-growing-percent=25");
  const checkout = await openCheckout(process.cwd());
  if (options.about !== undefined) return runAbout(checkout, options.about, question, options);
  // In `--diff "FACT"`, the fact stands where a base would.
  const fact = question || (typeof options.diff === "string" ? options.diff : "");
  const refusal = options.reconsider === undefined ? undefined : checkFact(cleanText(fact));
  if (refusal) throw new SetupError(whyRefused(refusal));
  const taking = takeSubject(checkout, question, options);
  const opening = openPlace(checkout, options);
  // git works while Court starts, and neither is left half done when the other fails.
  await Promise.allSettled([taking, opening]);
  const [subject, { place, environment }] = [await taking, await opening];
  const debate = await hear(checkout, { place, environment }, subject, matterOf(subject.question, options));

  const ruling = rulingText(debate, screenOf(process.stdout));
  if (ruling) tell("");
  if (options.json) print(jsonForTerminal({ debate: debateView(debate), messages: messagesAfter(debate) }));
  else if (ruling) print(ruling);
  await subject.work.keep().catch(warnUnkept);
  const unsaved = await place.close().catch(whyUnsaved);
  if (!ruling) throw checkout.failure ?? new SetupError(whyNoRuling(debate, environment.models.offer));

  tell("");
  if (checkout.failure) tell(`Warning: some of the code could not be read. ${checkout.failure.message}`);
  if (!unsaved) tell(whatNext(debate));
  tell(unsaved ?? `To read the whole debate, run \`court local --checkout\` and open ${debate.url}`);
  await updateEarlierRecord(checkout, debate).catch(warnStaleRecord);
  const record = options.record && (await new CheckoutRecords(checkout).write(debate));
  if (record) tell(`Wrote ${relative(process.cwd(), record)}, as proposed.`);
  exitWith(0);
}

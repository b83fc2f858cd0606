import { relative } from "node:path";
import { debateView, messagesAfter } from "../../bridge/views/debate.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { CONCLUDED_LABEL } from "../../clerk/repo/debate-index.ts";
import { readMatter } from "../../commands/options.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type Environment, readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { createLog } from "../../env/log.ts";
import { exitWith, print, tell } from "../../env/output.ts";
import { GitCheckout } from "../../local-github/checkout/checkout.ts";
import { offerProblems } from "../../models/transport/offer.ts";
import { cleanLine, cleanText } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { chooseModels } from "../ask/choose-models.ts";
import { connectLocal, holdHearing, type Matter } from "../ask/hearing.ts";
import { rulingText, whyNoRuling, whyRefused } from "../ask/outcome.ts";
import { Progress } from "../ask/progress.ts";
import { writeRecord } from "../ask/record.ts";
import { jsonForTerminal, screenOf } from "../ask/terminal.ts";
import { borrowDebates } from "../checkout/debates.ts";
import { variablesIn } from "../checkout/variables.ts";

export interface AskOptions {
  option?: string[];
  context?: string;
  model?: string[];
  json?: boolean;
  record?: boolean;
}

type WithModels = Environment & { models: HouseModels };

function matterOf(typed: string, { option, context = "" }: AskOptions): Matter {
  const question = cleanLine(typed);
  const options = option?.map(cleanLine) ?? readMatter(question).options;
  return { question, description: cleanText(context), options };
}

async function environmentFor(checkout: GitCheckout, named: string[] | undefined): Promise<WithModels> {
  const chosen = named?.join(",") ?? variablesIn(checkout).COURT_MODEL ?? (await chooseModels());
  const { models, ...environment } = readEnvironment(variablesIn(checkout, chosen));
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

function announce(checkout: GitCheckout, { snapshot }: IssueDebate, { offer }: HouseModels): void {
  tell(`Hearing at commit ${snapshot.code?.commit.slice(0, 7)} of ${checkout.root}, with ${offer.models.join(", ")}`);
  const { unfetched = 0 } = checkout.commit(snapshot.code?.commit ?? "") ?? {};
  if (unfetched > 0) tell(`Warning: this partial clone lacks ${counted(unfetched, "file")}, which will not be seen.`);
  const changes = checkout.countUncommitted();
  if (changes > 0)
    tell(`Warning: only committed files are read, so ${counted(changes, "uncommitted change")} will not be seen.`);
}

async function hear(checkout: GitCheckout, matter: Matter, environment: WithModels): Promise<IssueDebate> {
  // An unfinished debate is the server's to carry on.
  const { github, fullName } = await borrowDebates(checkout, CONCLUDED_LABEL, environment.PORT);
  const progress = new Progress(tell, environment.models.offer);
  try {
    return await holdHearing(connectLocal(github, fullName), {
      matter,
      models: { ...environment.models, onLookUp: (actorId, lookups) => progress.lookUp(actorId, lookups) },
      log: createLog(environment.LOG_LEVEL),
      signal: abortOnSignal(),
      onOpen: (debate) => announce(checkout, debate, environment.models),
      onChange: (debate) => progress.follow(debate),
    });
  } catch (error) {
    throw error instanceof Refused ? new SetupError(whyRefused(error.refusal)) : error;
  } finally {
    progress.stop();
    await github.close();
  }
}

export async function runAsk(question: string, options: AskOptions): Promise<void> {
  const checkout = new GitCheckout(process.cwd());
  const environment = await environmentFor(checkout, options.model);
  const debate = await hear(checkout, matterOf(question, options), environment);
  if (options.json) print(jsonForTerminal({ debate: debateView(debate), messages: messagesAfter(debate) }));
  const ruling = rulingText(debate, screenOf(process.stdout));
  if (!ruling) throw new SetupError(whyNoRuling(debate, environment.models.offer));

  tell("");
  if (!options.json) print(ruling);
  tell("");
  tell(`To read the whole debate, run \`court local --checkout\` and open ${debate.url}`);
  if (options.record) tell(`Wrote ${relative(process.cwd(), writeRecord(checkout.root, debate))}, as proposed.`);
  exitWith(0);
}

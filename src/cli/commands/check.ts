import { openCheckout } from "../../checkout/checkout.ts";
import type { Git } from "../../checkout/git.ts";
import { diffOf, filesAt, readFileAt } from "../../checkout/git-code.ts";
import { askForCommit } from "../../checkout/git-output.ts";
import { gitHistory } from "../../checkout/history/git-history.ts";
import { findOrigin, type Origin, readAddress } from "../../checkout/origin.ts";
import { pinWork } from "../../checkout/work/work.ts";
import { loadConfig } from "../../config/load.ts";
import { isRefusal } from "../../debate/refusal.ts";
import { print, tell } from "../../env/output.ts";
import { withoutBlanks } from "../../env/variables.ts";
import { withheldBy } from "../../evidence/code/paths.ts";
import { Revision } from "../../evidence/code/revision.ts";
import { SourceError } from "../../evidence/ports.ts";
import { type Base, BaseReader } from "../../reminders/base.ts";
import { type Allowance, checkChange } from "../../reminders/check.ts";
import { Files } from "../../reminders/files.ts";
import { decidedHere, decidedOn } from "../check/debates.ts";
import { asJson, report } from "../check/report.ts";
import { jsonForTerminal } from "../terminal/text.ts";

/** Each file takes git a few milliseconds. */
const ALLOWANCE: Allowance = { all: 5_000, spare: 60 };

/** The records are those of the base as it is now, so that work cannot silence one by editing it away. */
async function readBase(git: Git, commit: string, excluded: string[], origin: Origin | undefined): Promise<Base> {
  const options = { isWithheld: withheldBy(excluded), isOutage: () => false, onGrowth: () => {} };
  const revision = new Revision(commit, filesAt(git, commit), options);
  const [config] = await Promise.all([
    loadConfig({ readFile: (path) => readFileAt(git, commit, path) }),
    revision.readTree(),
  ]);
  if (isRefusal(config)) tell("The base's .github/court.yml cannot be read, so its decisions.path was not used.");
  const history = gitHistory(git, { at: () => Promise.reject(new SourceError(`This checkout lacks ${commit}.`)) });
  const isHere = (home: string): boolean =>
    origin !== undefined && readAddress(home)?.fullName.toLowerCase() === origin.fullName.toLowerCase();
  const folder = isRefusal(config) ? undefined : config.rules.decisionsPath;
  return new BaseReader(history, isHere).read({ revision, urlOf: () => "" }, folder);
}

/** Names the standing decisions that the work in hand touches. Finding one is no failure. */
export async function runCheck(named: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const git = await openCheckout(process.cwd());
  const variables = withoutBlanks(process.env);
  const [work, origin] = await Promise.all([pinWork(git, { diff: { base: named } }), findOrigin(git, variables)]);
  const { name = "HEAD", commit: fork = work.code.commit } = work.base ?? {};
  const [head, tip] = [work.code.commit, (await git.text(askForCommit(name))) ?? fork];
  const [base, changes = [], here, there] = await Promise.all([
    readBase(git, tip, work.withholding.excluded, origin),
    diffOf(git, fork, head),
    decidedHere(git, Number(variables.PORT) || 0),
    decidedOn(origin, variables),
  ]);
  const files = new Files((commit, path) => git.text(["cat-file", "blob", `${commit}:${path}`]));
  const debates = [...here.debates, ...there.debates];
  const unchecked = [...here.unchecked, ...there.unchecked];
  const { reminders, notes } = await checkChange({ base, debates, head, changes, files, allowance: ALLOWANCE });
  for (const note of [...notes, ...unchecked]) tell(note);
  const isPartial = unchecked.length > 0;
  const decisions = reminders.map(asJson);
  print(json ? jsonForTerminal({ decisions, ...(isPartial && { unchecked }) }) : report(reminders, name, isPartial));
}

import { openCheckout } from "../../checkout/checkout.ts";
import { asPosted } from "../../clerk/moves/as-posted.ts";
import { type EntryOf, entriesOf, type IssueDebate, questionOf } from "../../debate/state/debate.ts";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import { isBot } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import { isFault } from "../../github/transport/error.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { ownWords } from "../../render/plain.ts";
import { keyOf } from "../../render/publication/mark.ts";
import { proposalPost, rulingPost } from "../../render/publication/post.ts";
import { withoutInvisible } from "../../text/clean.ts";
import { noRuling } from "../ask/outcome.ts";
import { savedDebate } from "../debates/saved.ts";
import {
  checkIssue,
  connectOrigin,
  type Destination,
  findDestination,
  findPublished,
  type Published,
  post,
  withAdvice,
} from "../publish/destination.ts";
import { whatGitHubLacks } from "../publish/unpushed.ts";
import { askTerminal } from "../terminal/prompt.ts";

export interface PublishOptions {
  issue?: string;
  propose?: boolean;
  local?: boolean;
  yes?: boolean;
}

interface Ruled {
  debate: IssueDebate;
  ruling: EntryOf<"ruled">;
}

function issueNumber(typed: string): number {
  const [, digits] = /^#?([1-9]\d{0,8})$/.exec(typed.trim()) ?? [];
  if (!digits) throw new SetupError("--issue is not valid. Give the number of an issue or pull request, such as 12.");
  return Number(digits);
}

/** The team must not be handed a ruling that its asker has already set aside. */
function standingRuling(debate: IssueDebate): Ruled {
  const { number, framing, snapshot } = debate;
  const { state, supersededBy } = snapshot.outcome ?? {};
  const ruling = entriesOf(debate, "ruled").at(-1);
  if (!ruling) throw noRuling(debate);
  const instead = `\`court export ${number} --format md\` prints it, to post by hand.`;
  if (!framing) throw new SetupError(`Debate ${number} is not a hearing. ${instead}`);
  if (supersededBy) throw new SetupError(`Hearing ${supersededBy} has superseded hearing ${number}. Publish that one.`);
  if (state === "none" || ownWords(debate)) {
    throw new SetupError(`The ruling of hearing ${number} was overridden or ended on the local page. ${instead}`);
  }
  return { debate, ruling };
}

/** The repository's address, if citations can link to it. */
async function homeOfCode(debate: IssueDebate, repo: Repo, { local }: PublishOptions): Promise<string | undefined> {
  const [what, fix] = (await whatGitHubLacks(debate, repo)) ?? [];
  if (!what) return (await repo.info()).url;
  if (local) return undefined;
  throw new SetupError(
    `Hearing ${debate.number} read ${what}, which ${repo.fullName} lacks. ${fix}; or add --local to post it, and what it quotes, with plain citations.`,
  );
}

async function askFirst({ repo, account, issue }: Destination, title: string, body: string): Promise<void> {
  const where = issue ? `as a comment on ${repo.fullName}#${issue.number}` : `as a new issue of ${repo.fullName}`;
  const what = `${where}${(await repo.info()).private ? "" : ", which is public"}, under the name ${account.login}`;
  print(withoutInvisible(issue ? body : `# ${title}\n\n${body}`));
  if (!process.stdin.isTTY) {
    throw new SetupError(`Nothing was posted, since there is no terminal to ask in. Add --yes to post this ${what}.`);
  }
  if (!(await askTerminal(`\nPost this ${what}?`).catch(() => false))) throw new SetupError("Nothing was posted.");
}

async function publish({ debate, ruling }: Ruled, destination: Destination, options: PublishOptions): Promise<string> {
  const { propose: proposes = false } = options;
  const { repo, account } = destination;
  if (proposes && isBot(account)) {
    throw new SetupError(`Court would take no proposal from ${account.login}. Use a person's token with --propose.`);
  }
  const published = (): Promise<Published | undefined> => findPublished(destination, keyOf(ruling), ruling.at);
  const doneAt = (found: Published | undefined): string | undefined =>
    found && (found.isProposed || !proposes) ? found.url : undefined;
  const earlier = await published();
  if (earlier && doneAt(earlier)) {
    tell(`Hearing ${debate.number} is published already, so nothing was posted.`);
    return earlier.url;
  }

  const target = { ...destination, issue: earlier?.issue ?? destination.issue };
  if (target.issue) checkIssue(target.issue, proposes);
  const publication = { debate, ruling, proposes, home: await homeOfCode(debate, repo, options) };
  const title = quoteTitle(await asPosted(questionOf(debate)));
  const body = await asPosted(earlier ? proposalPost(publication) : rulingPost(publication));
  if (proposes && !publication.home) {
    tell(
      "Warning: its citations are plain text, so this decision will give no reminders. For those, push what the hearing read, ask again if that was not committed, and publish without --local.",
    );
  }
  if (!options.yes) await askFirst(target, title, body);
  // Another run may have posted it while this one waited for an answer.
  const meanwhile = !options.yes && doneAt(await published());
  if (meanwhile) return meanwhile;
  const url = await post(target, title, body).catch(async (error: unknown) => {
    // GitHub can store a post and still answer with an error.
    return (isFault(error, "unavailable") && doneAt(await published())) || Promise.reject(error);
  });
  tell(
    `Published hearing ${debate.number}.${proposes ? " The sign-off starts once Court, on GitHub, has read it." : ""}`,
  );
  return url;
}

export async function runPublish(id: string, options: PublishOptions): Promise<void> {
  const number = options.issue === undefined ? undefined : issueNumber(options.issue);
  const checkout = await openCheckout(process.cwd());
  const ruled = standingRuling(await savedDebate(checkout, id));
  const repo = await connectOrigin(checkout);
  try {
    print(await publish(ruled, await findDestination(repo, number), options));
  } catch (error) {
    throw withAdvice(error, repo);
  }
}

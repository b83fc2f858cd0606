import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Comment, Issue, User } from "../../github/shapes.ts";
import { isRecordText } from "../../store/record.ts";
import { cleanLine } from "../../text/clean.ts";

/** The account that wrote the first record among these that does not count. */
export function untrustedClerk({ store }: RepoContext, posts: (Issue | Comment)[]): User | undefined {
  return posts.find(({ author, body }) => author && isRecordText(body) && !store.clerks.has(author))?.author;
}

/** The line keeps the accounts that are listed already. The config would read a login of digits as an id. */
export async function howToTrust({ config }: RepoContext, { id, login }: User): Promise<string> {
  const clerks = new Set([...(await config.usable()).clerks, /^\d+$/.test(login) ? id : login]);
  const line = `clerks: [${[...clerks].map((clerk) => JSON.stringify(clerk)).join(", ")}]`;
  return cleanLine(`If Court posts as ${login}, put \`${line}\` in .github/court.yml on GitHub's default branch.`);
}

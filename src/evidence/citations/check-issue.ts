import type { IssueCitation } from "../../debate/citation.ts";
import { bothSides } from "../diff.ts";
import { postsOf } from "../discussion.ts";
import type { Posting } from "../ports.ts";
import { issueText } from "../sources.ts";
import type { Claimed } from "./find.ts";
import { type CheckScope, type Finding, inText, NOT_FOUND, UNCHECKED } from "./finding.ts";

const MAX_OTHER_ISSUES = 3;

/** Checks one argument's citations of issues, pull requests and their comments. */
export class IssueCheck {
  readonly #scope: CheckScope;
  readonly #posts = new Map<number, Promise<Posting[] | undefined>>();

  constructor(scope: CheckScope) {
    this.#scope = scope;
  }

  find(citation: Claimed<IssueCitation>): Promise<Finding> {
    return citation.comment ? this.#inComment(citation) : this.#inIssue(citation);
  }

  async #inIssue(citation: Claimed<IssueCitation>): Promise<Finding> {
    const name = `#${citation.number}`;
    const exhibit = this.#scope.debate.exhibits.find((each) => each.name === name);
    const { text, changes } = exhibit ? await this.#scope.sources.of(exhibit) : {};
    const shown = exhibit && inText(text && changes ? bothSides(text) : text, citation, exhibit);
    if (shown?.result === "verified") return shown;

    const posts = await this.#postsOn(citation.number);
    // Only the diff of a pull request is an exhibit, and the words may be from its description.
    if (!posts) return text === undefined || changes ? UNCHECKED : NOT_FOUND;
    const issue = (await this.#scope.reachesEverything())
      ? await this.#scope.sources.issue(citation.number)
      : undefined;
    const inBody = issue && inText(issueText(issue), citation, { kind: "issue", name, url: issue.url });
    if (inBody?.result === "verified") return inBody;
    return posts.map((post) => inPost(post, citation)).find(({ result }) => result === "verified") ?? NOT_FOUND;
  }

  async #inComment(citation: Claimed<IssueCitation>): Promise<Finding> {
    const posts = await this.#postsOn(citation.number);
    const post = posts?.find(({ anchor }) => anchor === citation.comment);
    if (post) return inPost(post, citation);
    // Court's own comments are no evidence, but a link to one is no false citation either.
    const isRecord = this.#scope.debate.transcript.some(
      ({ commentId }) => `issuecomment-${commentId}` === citation.comment,
    );
    return posts && !isRecord ? NOT_FOUND : UNCHECKED;
  }

  /** Undefined where the issue is out of reach. The debate's own discussion never is. */
  async #postsOn(number: number): Promise<Posting[] | undefined> {
    const inReach =
      [this.#scope.debate.number, this.#scope.debate.snapshot.source?.number].includes(number) ||
      (this.#posts.size < MAX_OTHER_ISSUES && (await this.#scope.reachesEverything()));
    if (inReach && !this.#posts.has(number)) this.#posts.set(number, postsOf(this.#scope.sources, number));
    return this.#posts.get(number);
  }
}

function inPost({ text, url, anchor, author }: Posting, citation: Claimed<IssueCitation>): Finding {
  return inText(text, citation, {
    kind: "issue",
    name: `#${citation.number}`,
    url,
    comment: anchor,
    author: author.login,
  });
}

import type { Repo } from "./repo.ts";
import { Issue } from "./shapes.ts";
import { Conditional } from "./transport/conditional.ts";

/** One issue, asked for again and again. While it is unchanged that costs no quota. */
export class IssueWatch {
  readonly #repo: Repo;
  readonly #number: number;
  readonly #read = new Conditional();
  #issue: Issue | undefined;

  constructor(repo: Repo, number: number) {
    this.#repo = repo;
    this.#number = number;
  }

  async current(): Promise<Issue> {
    const { github, at, issues } = this.#repo;
    const changed = await this.#read.read((headers) =>
      github.answer(Issue, (rest) => rest.issues.get({ ...at, issue_number: this.#number, headers })),
    );
    this.#issue = changed ?? this.#issue ?? (await issues.get(this.#number));
    return this.#issue;
  }
}

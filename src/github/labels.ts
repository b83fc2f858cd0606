import { RepoScope } from "./scope.ts";
import { Anything, LabelName } from "./shapes.ts";
import { tolerate } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";
import { readAll } from "./transport/paging.ts";

export interface LabelDefinition {
  name: string;
  color: string;
  description: string;
}

/** Labels are added and removed by name, never set as a whole, which could drop one that a person has just added. */
export class Labels extends RepoScope {
  #defined: Set<string> | undefined;

  async defined(): Promise<Set<string>> {
    if (this.#defined) return this.#defined;
    const names = await readAll(
      this.pager(LabelName, (paging) => (rest) => rest.issues.listLabelsForRepo({ ...this.at, ...paging })),
    );
    this.#defined ??= new Set(names.map((name) => name.toLowerCase()));
    return this.#defined;
  }

  /** Creates those that the repo lacks, and leaves the others as their owners have styled them. */
  async define(purpose: Purpose, labels: LabelDefinition[]): Promise<void> {
    const defined = await this.defined();
    for (const label of labels) {
      if (defined.has(label.name)) continue;
      const created = this.github.write(purpose, Anything, (rest) => rest.issues.createLabel({ ...this.at, ...label }));
      await tolerate(created, "invalid");
      defined.add(label.name);
    }
  }

  async add(purpose: Purpose, issue: number, labels: string[]): Promise<void> {
    await this.github.write(purpose, Anything, (rest) =>
      rest.issues.addLabels({ ...this.at, issue_number: issue, labels }),
    );
  }

  async remove(purpose: Purpose, issue: number, name: string): Promise<void> {
    const removed = this.github.write(purpose, Anything, (rest) =>
      rest.issues.removeLabel({ ...this.at, issue_number: issue, name }),
    );
    await tolerate(removed, "not_found");
  }
}

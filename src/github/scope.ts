import type { Connection } from "./connection.ts";

export interface RepoParams {
  owner: string;
  repo: string;
}

/** A group of calls about one repository. */
export abstract class RepoScope {
  protected readonly github: Connection;
  protected readonly at: RepoParams;

  constructor(github: Connection, at: RepoParams) {
    this.github = github;
    this.at = at;
  }
}

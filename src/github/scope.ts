import { z } from "zod";
import type { Call, Connection } from "./transport/connection.ts";
import type { Pager, Paging } from "./transport/paging.ts";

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

  protected pager<T>(item: z.ZodType<T>, call: (paging: Paging) => Call): Pager<T> {
    return (paging) => this.github.answer(z.array(item), call(paging));
  }
}

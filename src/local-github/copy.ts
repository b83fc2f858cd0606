import { tokenFor } from "./credentials.ts";
import { Store } from "./data/store.ts";
import { type LocalGitHubOptions, readOptions } from "./options.ts";
import { createApi } from "./rest/api.ts";
import { addRepo, createHub } from "./set-up.ts";
import { Handovers } from "./sharing/handovers.ts";
import { borrow, type Loan } from "./sharing/sharing.ts";

/** Nothing can listen on port 0. */
const NOWHERE = "http://127.0.0.1:0";

export interface CopiedGitHub extends Loan {
  /** The base URL of the REST API, which only `fetch` reaches. */
  url: string;
  fetch: typeof fetch;
  tokenFor(login: string): string;
}

/**
 * An embedded GitHub for one process, in memory and with no socket. It starts from the first repository's issues that
 * carry `label`, and leaves those that it opens in that repository's `sharing` folder.
 */
export function copyLocalGitHub(input: LocalGitHubOptions, label: string): CopiedGitHub {
  const options = readOptions(input);
  const [first] = options.repos;
  if (!first?.sharing) throw new Error("A copy needs a repository with a folder for sharing.");
  const { sharing, ...seed } = first;
  const hub = createHub(new Store(undefined), options, NOWHERE, () => {});
  const loan = borrow(addRepo(hub, seed), new Handovers(sharing), options.dataFile, label);
  const api = createApi(hub);
  return {
    ...loan,
    url: NOWHERE,
    fetch: async (...request) => api.fetch(new Request(...request)),
    tokenFor: (login) => tokenFor(hub, login),
  };
}

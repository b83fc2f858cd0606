import type { Store } from "./data/store.ts";
import { toGuest, toPerson } from "./model/accounts.ts";
import { seedFiles } from "./model/git.ts";
import type { Hub, Scope } from "./model/hub.ts";
import type { Options, RepoSeed } from "./options.ts";

/** With its people, and no repository yet. */
export function createHub(store: Store, options: Options, apiUrl: string, announce: Hub["announce"]): Hub {
  return {
    store,
    repos: new Map(),
    people: new Map(options.users.map((user) => [user.login.toLowerCase(), toPerson(user)])),
    anyLogin: options.anyLogin,
    apiUrl,
    pageUrl: options.pageUrl?.replace(/\/$/, "") ?? apiUrl,
    announce,
  };
}

export function addRepo(hub: Hub, { files, commits, ...seed }: RepoSeed): Scope {
  const fullName = `${seed.owner}/${seed.name}`;
  const data = hub.store.repo(fullName.toLowerCase());
  const repo = { ...seed, fullName, data, nextNumber: () => data.issues.size + 1 };
  hub.repos.set(fullName.toLowerCase(), repo);
  if (!repo.checkout) seedFiles({ hub, repo }, { files, commits });
  for (const { author } of [...repo.data.issues.values(), ...repo.data.comments.values()]) {
    if (author.guest) hub.people.set(author.login.toLowerCase(), toGuest(author.login, author.guest));
  }
  return { hub, repo };
}

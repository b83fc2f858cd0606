import type { Account, Comment, Issue, Label } from "../data/rows.ts";
import type { RepoData, Store } from "../data/store.ts";
import type { RepoSeed } from "../options.ts";
import type { Actor, Person } from "./accounts.ts";

export type Repo = Omit<RepoSeed, "files" | "commits" | "sharing"> & {
  fullName: string;
  data: RepoData;
  /** Takes the number for a new issue. */
  nextNumber(): number;
};

/** Something that webhooks report. */
export type Notice = {
  event: "issues" | "issue_comment" | "label" | "pull_request";
  action: string;
  issue?: Issue;
  comment?: Comment;
  label?: Label;
  changes?: Record<string, { from: string }>;
};

/** One running GitHub. Its maps are keyed by lower-case name. */
export type Hub = {
  store: Store;
  repos: Map<string, Repo>;
  people: Map<string, Person>;
  anyLogin: boolean;
  apiUrl: string;
  pageUrl: string;
  announce: (scope: Scope, sender: Account, notice: Notice) => void;
};

/** A repository being read. */
export type Scope = { hub: Hub; repo: Repo };
/** A repository being changed, and by whom. */
export type Act = Scope & { actor: Actor };

export function announce(act: Act, notice: Notice): void {
  act.hub.announce(act, act.actor.account, notice);
}

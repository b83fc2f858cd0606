import { existsSync } from "node:fs";
import { type PlacePorts, stacked } from "../clerk/repo/ports.ts";
import { DEFAULT_PORT } from "../env/environment.ts";
import type { Runner } from "../evidence/runs/runner.ts";
import { Repo } from "../github/repo.ts";
import { Connection } from "../github/transport/connection.ts";
import { type CopiedGitHub, copyLocalGitHub } from "../local-github/copy.ts";
import { APP_BOT } from "../local-github/model/accounts.ts";
import { openCheckout } from "./checkout.ts";
import { checkoutRepo, sharingFolder } from "./data-folder.ts";
import { type Git, GitError } from "./git.ts";
import type { Origin } from "./origin.ts";
import { originPorts } from "./origin-ports.ts";
import { checkoutPorts } from "./ports.ts";

/** The checkout around the working directory, if Court has been run on it. */
export async function checkoutWithDebates(): Promise<Git | undefined> {
  const git = await openCheckout(process.cwd()).catch((error: unknown) =>
    error instanceof GitError ? undefined : Promise.reject(error),
  );
  return git && existsSync(sharingFolder(git.folder)) ? git : undefined;
}

/** Connects to the embedded GitHub as the App's bot, so that `court local` later trusts what is written. */
export function connectLocal(
  github: Pick<CopiedGitHub, "url" | "tokenFor">,
  fullName: string,
  send?: typeof fetch,
): Repo {
  const token = github.tokenFor(APP_BOT.login);
  return new Repo(new Connection({ baseUrl: github.url, token, limits: false, send }), fullName);
}

/** The repository that a command in a checkout works on: its issues are in memory, and its code is in git. */
export interface Borrowed {
  repo: Repo;
  ports: PlacePorts;
  /** Whether a debate that is opened here is saved for others. It is, until this says otherwise. */
  setSaving(isOn: boolean): void;
  /** The numbers of the issues that lack the label. */
  leftOut: number[];
  /** Adds an unfinished debate to the copies, to be carried on here, or says who has it. */
  takeBack: CopiedGitHub["takeBack"];
  /** Throws if a debate that was opened here could not be saved. */
  close(): Promise<void>;
}

/**
 * Copies the checkout's issues that carry `label` into memory, so that a command can run beside `court local
 * --checkout` and other commands.
 */
export function borrowDebates(git: Git, label: string, port: number, origin?: Origin, runner?: Runner): Borrowed {
  const { fullName, dataFile, seed } = checkoutRepo(git.folder);
  const pageUrl = `http://127.0.0.1:${port || DEFAULT_PORT}`;
  const github = copyLocalGitHub({ dataFile, repos: [{ ...seed, private: true }], anyLogin: true, pageUrl }, label);
  const ports = stacked(originPorts(git, origin), checkoutPorts(git, runner));
  const { setSaving, leftOut, takeBack } = github;
  const close = async (): Promise<void> => github.handOver();
  return { repo: connectLocal(github, fullName, github.fetch), ports, setSaving, leftOut, takeBack, close };
}

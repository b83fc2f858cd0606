import { randomUUID } from "node:crypto";
import { LocalDebateApi } from "../api/local/debates.ts";
import { Clerk, type ClerkOptions } from "../clerk/clerk.ts";
import { openDebate } from "../clerk/moves/open-debate.ts";
import { holdInOwnIssue } from "../clerk/moves/own-issue.ts";
import type { HouseModels, Log, RepoContext } from "../clerk/repo/context.ts";
import { type Actor, personProfile } from "../debate/actor.ts";
import type { ReadExhibit } from "../debate/evidence.ts";
import { Refused } from "../debate/refusal.ts";
import type { Motion } from "../debate/rules/opening.ts";
import type { AskedSettings } from "../debate/settings.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import type { Revision } from "../evidence/code/revision.ts";
import { APP_BOT, accountNamed } from "../local-github/model/accounts.ts";
import { DAY_SEC } from "../text/durations.ts";
import type { Borrowed } from "./debates.ts";

export type Place = Pick<ClerkOptions, "repo" | "ports"> & Partial<Pick<Borrowed, "setSaving">>;

export type Matter = Omit<Motion, "settings"> & Partial<Pick<Motion, "settings">>;

export interface Hearing {
  matter: Matter | ((context: RepoContext) => Promise<Matter>);
  models: HouseModels | undefined;
  log: Log;
  /** Ends the hearing with no decision. */
  signal?: AbortSignal;
  /** Told of the code and the exhibits that will be heard, before anything is opened or spent. */
  onCode?(revision: Revision, exhibits: ReadExhibit[]): void;
  onChange?(debate: IssueDebate): void;
}

export type Sitting = Omit<Hearing, "matter" | "onCode">;

/** The local page's default user, so that whoever opens the page later can confirm or override the ruling. */
const OWNER = personProfile(accountNamed("maintainer"));
export const USER: Actor = { profile: OWNER, maintainer: true };
/** Whatever the repository's config says, there is nobody here to wait for. */
const STRAIGHT_THROUGH: AskedSettings = {
  format: "hearing",
  pace: "auto",
  prep_time_sec: 0,
  turn_timeout_sec: DAY_SEC,
};

function untilAborted(signal: AbortSignal | undefined): Promise<unknown> {
  return new Promise((resolve) => (signal?.aborted ? resolve(undefined) : signal?.addEventListener("abort", resolve)));
}

function lacksOnlySomeOpenings({ snapshot: { held, step, round } }: IssueDebate): boolean {
  return held === "model_failed" && step.kind === "turn" && round.spoken;
}

/** A clerk for one command, which its caller must stop. */
export function clerkAt({ repo, ports }: Place, { models, log }: Pick<Hearing, "models" | "log">): Clerk {
  return new Clerk({ repo, ports, identity: { ...APP_BOT }, models, log, limits: false, resident: false });
}

/** `mayWait` lets a hearing whose model has failed stay as it is, for someone to go on with. */
async function playOut(
  clerk: Clerk,
  number: number,
  { signal, mayWait }: { signal: AbortSignal | undefined; mayWait: boolean },
): Promise<void> {
  const api = new LocalDebateApi(clerk);
  const settled = (): Promise<unknown> => Promise.race([clerk.workers.settle(), untilAborted(signal)]);
  await settled();
  // Nobody here can wait for one advocate's provider to come back, so the others' arguments get their ruling.
  while (!signal?.aborted && lacksOnlySomeOpenings(await api.get(number))) {
    await api.submit(number, OWNER, { type: "skip" });
    await settled();
  }
  const { outcome, held } = (await api.get(number)).snapshot;
  const waits = mayWait && held === "model_failed" && !signal?.aborted;
  // One that the user gave up is ended, or the next server would spend tokens on it.
  if (outcome ? outcome.state === "none" && !outcome.final : !waits) await api.submit(number, OWNER, { type: "exit" });
  await clerk.workers.settle();
}

/** Holds one hearing. Returns the debate, which has a ruling, was ended without one, or waits for a model that failed. */
export async function holdHearing({ setSaving, ...place }: Place, hearing: Hearing): Promise<IssueDebate> {
  const { matter, signal, onCode, onChange } = hearing;
  const clerk = clerkAt(place, hearing);
  const api = new LocalDebateApi(clerk);
  try {
    const asked = typeof matter === "function" ? await matter(clerk.context) : matter;
    const request = { ...asked, settings: { ...asked.settings, ...STRAIGHT_THROUGH }, ownsIssue: true };
    const draft = await openDebate(clerk.context, USER, request);
    const revision = await clerk.context.evidence.latest();
    if (revision) onCode?.(revision, await clerk.context.evidence.read(draft.requireDebate().exhibits));
    // A hearing that is stopped before it has its options is not worth saving.
    setSaving?.(false);
    const opened = await holdInOwnIssue(clerk.context, draft, draft.content(), randomUUID());
    const { number } = opened;
    onChange?.(opened);
    api.watch(number, (debate) => {
      if (debate?.snapshot.step.kind !== "framing" && !signal?.aborted) setSaving?.(true);
      if (debate) onChange?.(debate);
    });

    await playOut(clerk, number, { signal, mayWait: setSaving !== undefined });
    if (!signal?.aborted) setSaving?.(true);
    return await api.get(number);
  } finally {
    await clerk.stop();
  }
}

/** Goes on with a saved hearing from where it stopped. Returns the debate, as `holdHearing` does. */
export async function resumeHearing(place: Place, number: number, hearing: Sitting): Promise<IssueDebate> {
  const { signal, onChange } = hearing;
  const clerk = clerkAt(place, hearing);
  const api = new LocalDebateApi(clerk);
  try {
    await clerk.context.index.includeClosed();
    api.watch(number, (debate) => debate && onChange?.(debate));
    await api.submit(number, OWNER, { type: "retry" }).catch((error: unknown) => {
      // A hearing whose process was killed, or whose wait has run out, goes on as soon as it is read.
      if (!(error instanceof Refused)) throw error;
    });
    await playOut(clerk, number, { signal, mayWait: true });
    return await api.get(number);
  } finally {
    await clerk.stop();
  }
}

import { methodOf } from "../../debate/methods/table.ts";
import { advocateNumberOf } from "../../debate/personas.ts";
import { optionsOf } from "../../debate/rules/options.ts";
import { type Entry, type Gap, type IssueDebate, memberOf, questionOf } from "../../debate/state/debate.ts";
import { type HouseWork, plannedWork } from "../../debate/state/pending-work.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import { adviceIn, type ModelOffer } from "../../models/transport/offer.ts";
import { shorten } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";

const LINE_LENGTH = 200;
/** A model may think, or wait out a rate limit, for minutes. */
const SILENCE_MS = 30_000;

function seatName(debate: IssueDebate, id: string): string {
  return advocateNumberOf(id) ? `Advocate ${seatNumberOf(debate.snapshot, id)}` : "Moderator";
}

function doing({ snapshot }: IssueDebate, { kind }: HouseWork): string {
  if (kind === "framing") return "frames the question";
  if (kind !== "turn")
    return `weighs the arguments${methodOf(snapshot).uncontested(snapshot) ? "" : ", in both orders"}`;
  return snapshot.round.number === 1 ? "prepares its opening" : "checks the others' evidence";
}

function done(debate: IssueDebate, entry: Entry | Gap, offer: ModelOffer): string | undefined {
  if (entry.type === "model_failed" && !entry.holds) {
    return `${seatName(debate, entry.actorId)} failed: ${adviceIn(offer, entry.failure)}`;
  }
  if (entry.type !== "argued") return undefined;
  const { speakerId, supportId = speakerId, checks = [] } = entry;
  const found = checks.filter(({ result }) => result === "verified").length;
  const cites = checks.length > 0 ? `${found} of ${counted(checks.length, "citation")} found` : "no citation";
  const backs = supportId === speakerId ? "" : `, and backs ${memberOf(debate, supportId).stance}`;
  return `${seatName(debate, speakerId)} has argued (${cites})${backs}`;
}

/** Tells what each seat is doing and reading, a line at a time. */
export class Progress {
  readonly #write: (line: string) => void;
  readonly #offer: ModelOffer;
  readonly #begun = new Set<string>();
  readonly #silence = setTimeout(() => this.#remind(), SILENCE_MS);
  #debate: IssueDebate | undefined;

  constructor(write: (line: string) => void, offer: ModelOffer) {
    this.#offer = offer;
    this.#write = (line) => {
      write(shorten(line, LINE_LENGTH));
      this.#silence.refresh();
    };
  }

  follow(debate: IssueDebate): void {
    const before = this.#debate;
    this.#debate = debate;
    if (debate.framing && !before?.framing) {
      this.#write(`To decide: ${questionOf(debate)}`);
      for (const [index, option] of optionsOf(debate).entries()) this.#write(`Advocate ${index + 1} is for: ${option}`);
    }
    // What a resumed hearing already holds is no news, least of all the failure that stopped it.
    for (const entry of before ? debate.transcript.slice(before.transcript.length) : []) {
      const line = done(debate, entry, this.#offer);
      if (line) this.#write(line);
    }
    for (const { key, work } of plannedWork(debate.snapshot)) {
      if (!this.#begun.has(key)) this.#write(`${seatName(debate, work.actorId)} ${doing(debate, work)}`);
      this.#begun.add(key);
    }
  }

  lookUp(actorId: string, actions: string[]): void {
    const debate = this.#debate;
    if (debate) for (const action of actions) this.#write(`${seatName(debate, actorId)} ${action}`);
  }

  stop(): void {
    clearTimeout(this.#silence);
  }

  #remind(): void {
    const debate = this.#debate;
    const [due] = debate ? plannedWork(debate.snapshot) : [];
    if (debate && due) this.#write(`Still waiting for the model of ${seatName(debate, due.work.actorId)}`);
  }
}

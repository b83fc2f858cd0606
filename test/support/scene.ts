import { personProfile } from "../../src/debate/actor.ts";
import { decide } from "../../src/debate/decide.ts";
import { evolve, initialState, startClock } from "../../src/debate/evolve.ts";
import { houseProfile } from "../../src/debate/personas.ts";
import { isRefusal, orThrow } from "../../src/debate/refusal.ts";
import { open } from "../../src/debate/rules/opening.ts";

export const START = Date.parse("2026-03-02T09:00:00Z");

export const agent = (name, persona?) => ({
  profile: { id: `agt_${name.toLowerCase().replace(/\W/g, "")}`, name, persona },
  maintainer: false,
});
export const person = (login, id, maintainer = false) => ({ profile: personProfile({ id, login }), maintainer });
export const house = (persona) => ({ profile: houseProfile(persona), maintainer: false });

/** A debate played on the pure rules alone, each command as one record a minute after the last. */
export class Scene {
  now = START;
  commentId = 100;
  /** The events of the last record. */
  events;
  debate;

  constructor(owner, settings = {}, opening = {}) {
    const opened = orThrow(
      open({
        owner: owner.profile,
        question: "Should the job queue move to Postgres?",
        description: "",
        repo: { defaults: {}, joinNeedsWrite: false },
        ownsIssue: true,
        precedents: [],
        settings,
        ...opening,
      }),
    );
    const origin = { at: this.now, commentId: 0 };
    this.events = [opened];
    this.keep(initialState(opened, origin), origin);
  }

  keep(debate, origin) {
    const url = "https://github.com/acme/shop/issues/12";
    this.debate = { ...debate, snapshot: startClock(debate.snapshot, origin), number: 12, url };
  }

  /** Returns the events, or the refusal. `tokens` ride with the record, as the clerk adds them. */
  try({ tokens, ...command }) {
    const result = decide(this.debate, command, this.now);
    if (isRefusal(result) || result.length === 0) return result;
    if (tokens) result.unshift({ type: "spent", tokens });
    this.now += 60_000;
    const origin = { at: this.now, commentId: ++this.commentId };
    this.events = result;
    this.keep(
      result.reduce((debate, event) => evolve(debate, event, origin), this.debate),
      origin,
    );
    return result;
  }

  /** Makes a move that must be accepted. */
  do(by, type, details = {}) {
    const result = this.try({ type, ...(by && { by }), ...(type === "start" && { exhibits: [] }), ...details });
    if (isRefusal(result)) throw new Error(`${type} was refused: ${JSON.stringify(result)}`);
    return this;
  }
}

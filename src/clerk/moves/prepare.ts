import { findAgent } from "../../agents/admit.ts";
import { type Actor, kindOf, type Profile, personProfile } from "../../debate/actor.ts";
import { checkAccess, decide } from "../../debate/decide.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import type { ActorCommand, Move } from "../../debate/moves.ts";
import { ARBITER, houseProfile } from "../../debate/personas.ts";
import { orThrow, Refused } from "../../debate/refusal.ts";
import { checkText } from "../../debate/rules/text-limits.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { sameName } from "../../debate/state/seats.ts";
import { findReferences } from "../../evidence/citations/references.ts";
import type { PinPlace } from "../../evidence/pin.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { shorten } from "../../text/clean.ts";
import type { RepoContext } from "../repo/context.ts";
import { asPosted } from "./as-posted.ts";

const LOGIN = /^@?([a-z\d][\w-]{0,38}(?:\[bot\])?)$/i;

/** Looks up what the rules need to know about a move, since they can ask nobody. */
export async function prepare(
  context: RepoContext,
  thread: IssueThread,
  debate: IssueDebate,
  by: Actor,
  typed: Move,
): Promise<ActorCommand> {
  const move = await asPosted(typed);
  const refusal = checkAccess(debate, by, move.type);
  if (refusal) throw new Refused(refusal);
  switch (move.type) {
    case "seat":
      return {
        by,
        type: "seat",
        role: move.role ?? (sameName(move.persona, ARBITER.name) && !move.stance ? "moderator" : undefined),
        stance: move.stance,
        profile: await findPersona(context, move.persona),
      };
    case "invite":
      return { by, type: "invite", role: move.role, profile: await findInvitee(context, move.who) };
    case "start": {
      orThrow(decide(debate, { by, type: "start", exhibits: [] }, githubNow()));
      const pinned = await context.evidence.pin(placeOf(thread, debate), debate.description);
      return { by, type: "start", ...pinned, houseModerator: await houseModerator(context) };
    }
    case "argue":
      // A refused argument must cost no request.
      orThrow(decide(debate, { ...move, by }, githubNow()));
      return { ...move, by, checks: await context.evidence.check(debate, by.profile.id, move.text) };
    case "ask": {
      orThrow(decide(debate, { ...move, by }, githubNow()));
      if (findReferences(move.text).length === 0) return { ...move, by };
      const { exhibits } = await context.evidence.pin(placeOf(thread, debate), move.text);
      return { ...move, by, exhibits: exhibits.filter(({ kind }) => kind === "file") };
    }
    case "exhibit":
      if (checkText("text", move.text, CHARACTERS.remark)) return { ...move, by };
      return { ...move, by, exhibits: await context.evidence.pinListed(placeOf(thread, debate), move.text) };
    default:
      return { ...move, by };
  }
}

/** A person who can open an issue in a private repo can read the repo. An agent cannot, even if a person steers its debate. */
function placeOf({ issue }: IssueThread, { snapshot }: IssueDebate): PinPlace {
  return { issue, code: snapshot.code, ownerHasAccess: kindOf(snapshot.ownerId) === "person" };
}

export async function houseModerator(context: RepoContext): Promise<Profile | undefined> {
  if (!context.models) return undefined;
  const { personas } = await context.config.usable();
  return houseProfile(personas.find(({ name }) => sameName(name, ARBITER.name)) ?? ARBITER);
}

async function findPersona(context: RepoContext, who: string): Promise<Profile> {
  if (!context.models) throw new Refused({ refused: "no_model" });
  const { personas } = await context.config.current();
  const persona = personas.find(({ name }) => sameName(name, who));
  if (!persona) {
    throw new Refused({
      refused: "no_such_persona",
      who: shorten(who, 100),
      personas: personas.map(({ name }) => name),
    });
  }
  const offered = context.models.offer.models;
  if (persona.model && !offered.includes(persona.model)) {
    throw new Refused({ refused: "model_not_offered", model: persona.model, offered });
  }
  return houseProfile(persona);
}

/** `@name` is tried as a login first, and a bare name as an agent first. */
async function findInvitee(context: RepoContext, who: string): Promise<Profile> {
  const asAgent = async (): Promise<Profile | undefined> => {
    const agent = await findAgent(context.registry, who);
    return agent && { id: agent.id, name: agent.name };
  };
  const asPerson = async (): Promise<Profile | undefined> => {
    const login = LOGIN.exec(who)?.[1];
    const user = login ? await context.repo.findUser(login) : undefined;
    return user && personProfile(user);
  };
  const [first, second] = who.startsWith("@") ? [asPerson, asAgent] : [asAgent, asPerson];
  const profile = (await first()) ?? (await second());
  if (!profile) throw new Refused({ refused: "no_such_invitee", who: shorten(who, 100) });
  return profile;
}

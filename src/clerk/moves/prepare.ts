import { findAgent } from "../../agents/admit.ts";
import { type Actor, kindOf, type Profile, personProfile } from "../../debate/actor.ts";
import type { ActorCommand, Move } from "../../debate/commands.ts";
import { checkAccess, decide } from "../../debate/decide.ts";
import { ARBITER, houseProfile } from "../../debate/personas.ts";
import { orThrow, Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { sameName } from "../../debate/state/seats.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { shorten } from "../../text/clean.ts";
import type { RepoContext } from "../repo/context.ts";

const LOGIN = /^@?([a-z\d][\w-]{0,38}(?:\[bot\])?)$/i;

/** Looks up what the rules need to know about a move, since they can ask nobody. */
export async function prepare(
  context: RepoContext,
  thread: IssueThread,
  debate: IssueDebate,
  by: Actor,
  move: Move,
): Promise<ActorCommand> {
  const refusal = checkAccess(debate.snapshot, by, move.type);
  if (refusal) throw new Refused(refusal);
  switch (move.type) {
    case "seat":
      return {
        by,
        type: "seat",
        role: move.role,
        stance: move.stance,
        profile: await findPersona(context, move.persona),
      };
    case "invite":
      return { by, type: "invite", profile: await findInvitee(context, move.who) };
    case "start": {
      orThrow(decide(debate, { by, type: "start", exhibits: [] }, Date.now()));
      // A person who can open an issue in a private repo can read the repo. A key cannot, whoever starts for it.
      const ownerHasAccess = kindOf(debate.snapshot.ownerId) === "person";
      const exhibits = await context.exhibits.pin({
        description: debate.description,
        issue: thread.issue,
        ownerHasAccess,
      });
      return { by, type: "start", exhibits, houseModerator: await houseModerator(context) };
    }
    case "argue":
      // A refused argument must cost no request.
      orThrow(decide(debate, { ...move, by }, Date.now()));
      return { ...move, by, checks: await context.exhibits.check(move.text, debate.exhibits) };
    default:
      return { ...move, by };
  }
}

async function houseModerator(context: RepoContext): Promise<Profile | undefined> {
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

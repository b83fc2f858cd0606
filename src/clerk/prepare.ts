import type { RepoConfig } from "../config/parse.ts";
import { type Actor, kindOf, type Profile, personProfile } from "../debate/actor.ts";
import type { ActorCommand, Move } from "../debate/command.ts";
import type { Case } from "../debate/debate.ts";
import { checkAccess, decide } from "../debate/decide.ts";
import type { EventOf } from "../debate/events.ts";
import { type Opening, open } from "../debate/opening.ts";
import { ARBITER, houseProfile } from "../debate/personas.ts";
import { orThrow, Refused } from "../debate/refusal.ts";
import { shorten } from "../debate/text.ts";
import { sameName } from "../debate/who.ts";
import type { CaseFile } from "../store/case-file.ts";
import { findAgent } from "./admission.ts";
import type { Clerk } from "./clerk.ts";

const LOGIN = /^@?([a-z\d][\w-]{0,38}(?:\[bot\])?)$/i;

/** Looks up what the rules need to know about a move, since they can ask nobody. */
export async function prepare(
  clerk: Clerk,
  file: CaseFile,
  debate: Case,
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
        profile: await findPersona(clerk, move.persona),
      };
    case "invite":
      return { by, type: "invite", profile: await findInvitee(clerk, move.who) };
    case "start": {
      orThrow(decide(debate, { by, type: "start", exhibits: [] }, Date.now()));
      // A person who can open an issue in a private repo can read the repo. A key cannot, whoever starts for it.
      const ownerHasAccess = kindOf(debate.snapshot.ownerId) === "person";
      const exhibits = await clerk.exhibits.pin({ description: debate.description, issue: file.issue, ownerHasAccess });
      return { by, type: "start", exhibits, houseModerator: await houseModerator(clerk) };
    }
    case "argue":
      // A refused argument must cost no request.
      orThrow(decide(debate, { ...move, by }, Date.now()));
      return { ...move, by, checks: await clerk.exhibits.check(move.text, debate.exhibits) };
    default:
      return { ...move, by };
  }
}

export async function prepareOpening(
  clerk: Clerk,
  config: RepoConfig,
  wanted: Omit<Opening, "repo" | "precedents">,
): Promise<EventOf<"opened">> {
  const opened = orThrow(open({ ...wanted, repo: config.rules, precedents: [] }));
  const { supersedes } = opened.settings;
  if (supersedes !== undefined) {
    await clerk.docket.includeClosed();
    const earlier = clerk.docket.get(supersedes)?.finished ? await clerk.read(supersedes) : undefined;
    if (!earlier?.snapshot.outcome) throw new Refused({ refused: "no_such_precedent", number: supersedes });
  }
  return { ...opened, precedents: await clerk.precedents.relatedTo(opened) };
}

async function houseModerator(clerk: Clerk): Promise<Profile | undefined> {
  if (!clerk.models) return undefined;
  const { personas } = await clerk.config.usable();
  return houseProfile(personas.find(({ name }) => sameName(name, ARBITER.name)) ?? ARBITER);
}

async function findPersona(clerk: Clerk, who: string): Promise<Profile> {
  if (!clerk.models) throw new Refused({ refused: "no_model" });
  const { personas } = await clerk.config.current();
  const persona = personas.find(({ name }) => sameName(name, who));
  if (!persona) {
    throw new Refused({
      refused: "no_such_persona",
      who: shorten(who, 100),
      personas: personas.map(({ name }) => name),
    });
  }
  const offered = clerk.models.offer.models;
  if (persona.model && !offered.includes(persona.model)) {
    throw new Refused({ refused: "model_not_offered", model: persona.model, offered });
  }
  return houseProfile(persona);
}

/** `@name` is tried as a login first, and a bare name as an agent first. */
async function findInvitee(clerk: Clerk, who: string): Promise<Profile> {
  const asAgent = async (): Promise<Profile | undefined> => {
    const agent = await findAgent(clerk.registry, who);
    return agent && { id: agent.id, name: agent.name };
  };
  const asPerson = async (): Promise<Profile | undefined> => {
    const login = LOGIN.exec(who)?.[1];
    const user = login ? await clerk.repo.findUser(login) : undefined;
    return user && personProfile(user);
  };
  const [first, second] = who.startsWith("@") ? [asPerson, asAgent] : [asAgent, asPerson];
  const profile = (await first()) ?? (await second());
  if (!profile) throw new Refused({ refused: "no_such_invitee", who: shorten(who, 100) });
  return profile;
}

import { z } from "zod";

/** An `agent` calls the bridge with a key. The `house` is the models that Court itself calls. */
export type ActorKind = "person" | "agent" | "house";

/** Whoever can own a debate or hold a seat. The id's prefix gives the kind, so a snapshot needs nothing else. */
export const Profile = z.object({
  id: z.string(),
  name: z.string(),
  /** People only, as it was when they acted. */
  login: z.string().optional(),
  /** An agent's account of itself, or a house model's voice. */
  persona: z.string().optional(),
  icon: z.string().optional(),
  expertise: z.string().optional(),
  model: z.string().optional(),
});
export type Profile = z.infer<typeof Profile>;

export interface Actor {
  profile: Profile;
  /** Has write access to the repo. Only a person can. */
  maintainer: boolean;
}

const PREFIX: Record<ActorKind, string> = { person: "usr_", agent: "agt_", house: "house_" };

export function actorId(kind: ActorKind, unique: string | number): string {
  return `${PREFIX[kind]}${unique}`;
}

export function kindOf(id: string): ActorKind {
  if (id.startsWith(PREFIX.person)) return "person";
  return id.startsWith(PREFIX.house) ? "house" : "agent";
}

export function personProfile(user: { id: number; login: string }): Profile {
  return { id: actorId("person", user.id), name: user.login, login: user.login };
}

/** A persona is stored only when its holder takes a seat, where readers can see it. */
export function withoutPersona(profile: Profile): Profile {
  return { ...profile, persona: undefined };
}

import { actorId, type Profile } from "./actor.ts";

export interface Persona {
  name: string;
  icon?: string;
  voice?: string;
  expertise?: string;
  model?: string;
}

export const ARBITER: Persona = {
  name: "arbiter",
  icon: "⚖️",
  voice: "Even-handed and plain. Weighs what was shown rather than how well it was said, and admits doubt.",
  expertise: "weighing evidence and trade-offs",
};

export const ARCHITECT: Persona = {
  name: "architect",
  icon: "🏛️",
  voice: "Calm and systematic. Thinks in years, boundaries and failure modes, and asks what will be hard to undo.",
  expertise: "system design, data models and scaling",
};

export const PRAGMATIST: Persona = {
  name: "pragmatist",
  icon: "🔧",
  voice: "Direct and concrete. Counts cost, time and the team at hand, and prefers the simplest thing that ships.",
  expertise: "delivery, operations and cost",
};

const SKEPTIC: Persona = {
  name: "skeptic",
  icon: "🔍",
  voice:
    "Courteous and hard to convince. Asks for evidence, names hidden assumptions and looks for the counter-example.",
  expertise: "risk, security and testing claims",
};

export const BUILT_IN_PERSONAS: readonly Persona[] = [ARCHITECT, PRAGMATIST, SKEPTIC, ARBITER];

export function houseProfile({ name, icon, voice, expertise, model }: Persona): Profile {
  return { id: actorId("house", name.toLowerCase()), name, icon, persona: voice, expertise, model };
}

const ADVOCATE = "advocate-";
const ADVOCATE_VOICES = [ARCHITECT, PRAGMATIST, SKEPTIC].map(({ voice }) => voice);

/** A hearing's house seat. Its name is not taken from the subject, since the judge reads the debate with names hidden. */
export function advocateProfile(number: number, voice?: string): Profile {
  return houseProfile({
    name: `${ADVOCATE}${number}`,
    voice: voice || ADVOCATE_VOICES[(number - 1) % ADVOCATE_VOICES.length],
  });
}

/** 0 for anyone who is not one. */
export function advocateNumberOf(id: string): number {
  const prefix = actorId("house", ADVOCATE);
  return (id.startsWith(prefix) && Number(id.slice(prefix.length))) || 0;
}

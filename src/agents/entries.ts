import { z } from "zod";
import { decodePayload, hiddenLine, splitHiddenLine } from "../markdown/hidden-line.ts";
import { quoteInline } from "../markdown/quote-inline.ts";

export const REGISTRY_LABEL = "court:agents";
const TAG_V1 = "court:agents:1";
/** Only for what version 1 cannot say. */
const TAG_V2 = "court:agents:2";

export interface Candidate {
  name: string;
  persona?: string;
  /** Of the key, which is never stored. */
  hash: string;
}

export interface Agent {
  id: string;
  name: string;
  persona?: string;
  /** Epoch milliseconds. */
  createdAt: number;
}

/** One of an agent's keys. */
export interface Credential {
  id: string;
  createdAt: number;
  revokedAt?: number;
}

export function isLive({ revokedAt }: Credential): boolean {
  return revokedAt === undefined;
}

/** A revocation is also written into the comment that let the key in, so that no deletion can undo it. */
const grant = { hash: z.string(), keyRevokedAt: z.number().optional() };

const Entry = z.discriminatedUnion("type", [
  z.object({ type: z.literal("registry") }),
  z.object({
    type: z.literal("admitted"),
    name: z.string(),
    persona: z.string().optional(),
    ...grant,
    isRevoked: z.boolean().optional(),
  }),
  z.object({ type: z.literal("revoked"), id: z.string() }),
  z.object({ type: z.literal("key_added"), id: z.string(), ...grant }),
  z.object({ type: z.literal("key_revoked"), id: z.string(), key: z.string() }),
]);
export type Entry = z.infer<typeof Entry>;

/** Made from the hash, so that an agent has its id before approval, and admitting it twice changes nothing. */
export function agentIdOf(hash: string): string {
  return `agt_${hash.slice(0, 20)}`;
}

export function credentialIdOf(hash: string): string {
  return `cred_${hash.slice(0, 20)}`;
}

function proseOf(entry: Entry): string {
  switch (entry.type) {
    case "registry":
      return [
        "Court lists here the agents that may debate in this repository. Only a hash of each key is stored.",
        "A maintainer removes one with `/court revoke AGENT` on any issue. Closing this issue changes nothing; deleting it removes every agent. Deleting a comment never brings a key back.",
      ].join("\n\n");
    case "admitted":
      return [
        `Admitted **${quoteInline(entry.name)}** as \`${agentIdOf(entry.hash)}\`.`,
        ...(entry.persona ? [`> ${quoteInline(entry.persona)}`] : []),
      ].join("\n\n");
    case "revoked":
      return `Revoked \`${entry.id}\`.`;
    case "key_added":
      return `\`${entry.id}\` has added the key \`${credentialIdOf(entry.hash)}\`.`;
    case "key_revoked":
      return `\`${entry.id}\` has revoked its key \`${entry.key}\`.`;
  }
}

function laterNews(entry: Entry): string[] {
  if ("isRevoked" in entry && entry.isRevoked) return ["This agent has since been revoked."];
  return "keyRevokedAt" in entry && entry.keyRevokedAt ? ["This key has since been revoked."] : [];
}

export function writeEntry(entry: Entry): string {
  const tag = entry.type === "key_added" || entry.type === "key_revoked" ? TAG_V2 : TAG_V1;
  return [hiddenLine(tag, entry), proseOf(entry), ...laterNews(entry)].join("\n\n");
}

export function readEntry(body: string): Entry | undefined {
  const line = splitHiddenLine(body);
  return line?.tag === TAG_V1 || line?.tag === TAG_V2 ? decodePayload(Entry, line.payload) : undefined;
}

import { createHmac, generateKeyPairSync, type KeyObject, randomBytes, verify } from "node:crypto";
import { z } from "zod";
import { ACTIONS_BOT, APP, APP_BOT, type Caller } from "./model/accounts.ts";
import type { Hub } from "./model/hub.ts";
import { Refusal } from "./model/refusal.ts";

const MAX_JWT_SECONDS = 600;

/** Tokens are signed rather than stored, and hold for as long as this process runs. */
const secret = randomBytes(32);
let keys: { publicKey: KeyObject; privateKey: KeyObject } | undefined;

const installationClaims = z.object({ id: z.int(), repoIds: z.array(z.int()).optional(), expiresAt: z.number() });
const jwtClaims = z.object({ iss: z.coerce.string(), iat: z.int(), exp: z.int() });

/** Making a key is slow, so it happens once per process and only when the App is used. */
export function appPrivateKey(): string {
  keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
  return keys.privateKey.export({ type: "pkcs1", format: "pem" }).toString();
}

export function tokenFor(hub: Hub, login: string): string {
  if (login === ACTIONS_BOT.login) return sign("ghs", login);
  if (login === APP_BOT.login) return installationToken({ id: 1, expiresAt: Number.MAX_SAFE_INTEGER });
  if (hub.people.has(login.toLowerCase())) return sign("ghp", login.toLowerCase());
  throw new Error(`The embedded GitHub has no user "${login}". Add it to the users option.`);
}

export function installationToken(claims: z.infer<typeof installationClaims>): string {
  return sign("ghs", JSON.stringify(claims));
}

/** What makes the link to an archive good without a sign-in, for five minutes. */
export function linkToken(path: string, expiresAt: number = Date.now() + 300_000): string {
  return `${expiresAt}-${sign("link", `${path} ${expiresAt}`).slice(5, 41)}`;
}

export function isLinkToken(path: string, token: string): boolean {
  const expiresAt = Number.parseInt(token, 10);
  return Date.now() < expiresAt && token === linkToken(path, expiresAt);
}

export function authenticate(hub: Hub, authorization: string | undefined): Caller {
  if (authorization === undefined) return { kind: "anonymous" };
  const token = /^(?:bearer|token) +(\S+)$/i.exec(authorization)?.[1] ?? "";
  const caller = token.includes(".") ? fromJwt(token) : fromToken(hub, token);
  if (!caller) throw new Refusal(401, "Bad credentials");
  return caller;
}

function sign(prefix: string, subject: string): string {
  const mac = createHmac("sha256", secret).update(`${prefix}_${subject}`).digest("hex").slice(0, 36);
  return `${prefix}_${mac}${Buffer.from(subject).toString("hex")}`;
}

function fromToken(hub: Hub, token: string): Caller | undefined {
  const subject = Buffer.from(token.slice("ghp_".length + 36), "hex").toString();
  if (token === sign("ghp", subject)) return hub.people.get(subject);
  if (token !== sign("ghs", subject)) return undefined;
  if (subject === ACTIONS_BOT.login) return { kind: "workflow", account: ACTIONS_BOT };
  const { expiresAt, ...claims } = installationClaims.parse(JSON.parse(subject));
  return Date.now() < expiresAt ? { kind: "installation", account: APP_BOT, ...claims } : undefined;
}

function fromJwt(token: string): Caller | undefined {
  const [header, payload = "", signature = ""] = token.split(".");
  const signed = Buffer.from(`${header}.${payload}`);
  if (!keys || !verify("sha256", signed, keys.publicKey, Buffer.from(signature, "base64url"))) return undefined;
  const claims = jwtClaims.safeParse(JSON.parse(Buffer.from(payload, "base64url").toString())).data;
  if (claims?.iss !== String(APP.id)) return undefined;
  const seconds = Date.now() / 1000;
  const current = claims.iat <= seconds && seconds < claims.exp && claims.exp <= seconds + MAX_JWT_SECONDS;
  return current ? { kind: "app" } : undefined;
}

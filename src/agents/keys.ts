import { createHash, randomBytes } from "node:crypto";

export function newKey(): string {
  return `ck_${randomBytes(32).toString("base64url")}`;
}

/** A key is 256 random bits, so a plain hash can stand in public. */
export function hashKey(key: string): string {
  return createHash("sha256").update(key).digest("hex");
}

import { createHash, generateKeyPairSync } from "node:crypto";

// Made up at run time, so that no scanner finds a secret in this repository.

/** The same letters and digits at every run. */
export const chance = (length) =>
  createHash("shake256", { outputLength: length * 2 })
    .update(String(length))
    .digest("base64")
    .replace(/[^A-Za-z\d]/g, "")
    .slice(0, length);

export const TOKEN = `ghp_${chance(36)}`;

export const privateKey = (options = {}) =>
  generateKeyPairSync("rsa", { modulusLength: 1024 })
    .privateKey.export({ type: "pkcs8", format: "pem", ...options })
    .toString()
    .trim();

import { splitAtKeys } from "../../debate/limits.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";

/** One of Court's own keys stays, so that the rules refuse the text and tell its author why. */
async function withoutOtherSecrets(text: string): Promise<string> {
  const parts = splitAtKeys(text).map((part, index) => (index % 2 === 1 ? part : withoutSecrets(part)));
  return (await Promise.all(parts)).join("");
}

/** What someone asks for, with the secrets replaced in each of its texts. */
export async function asPosted<Request>(request: Request): Promise<Request> {
  if (typeof request === "string") return (await withoutOtherSecrets(request)) as Request;
  if (typeof request !== "object" || request === null) return request;
  if (Array.isArray(request)) return (await Promise.all(request.map(asPosted))) as Request;
  const entries = Object.entries(request).map(async ([key, value]) => [key, await asPosted(value)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** A bridge's base URL, from its root, `/r/owner/name`, or either with `/mcp` or `/api`. */
export function bridgeBase(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new Error(`"${address}" is not a bridge's address. Give one such as http://127.0.0.1:3000.`);
  }
  const path = url.pathname.replace(/\/+$/, "");
  // A repository may itself be called "api" or "mcp".
  return url.origin + (/\/r\/[^/]+\/[^/]+$/.test(path) ? path : path.replace(/\/(mcp|api)$/, ""));
}

export function keyHeader(key: string | undefined): Record<string, string> {
  const trimmed = key?.trim();
  if (trimmed && !/^[!-~]+$/.test(trimmed)) throw new Error("The key has characters that no key has. Copy it again.");
  return trimmed ? { authorization: `Bearer ${trimmed}` } : {};
}

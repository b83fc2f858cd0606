import { createHash } from "node:crypto";

function hasSha(bytes: Buffer, sha: string): boolean {
  const hash = createHash(sha.length > 40 ? "sha256" : "sha1");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === sha;
}

/**
 * Whether a file from an archive is the one that was committed, line ends aside. Attributes such as `export-subst`
 * rewrite it, and its lines would then not be those of its permalink.
 */
export function isBlob(bytes: Buffer, sha = ""): boolean {
  return hasSha(bytes, sha) || hasSha(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"), sha);
}

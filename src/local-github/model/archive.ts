import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Header } from "tar/header";
import { Pax } from "tar/pax";
import type { Commit } from "../data/rows.ts";
import { readFile } from "./git.ts";
import type { Repo } from "./hub.ts";
import { blobAt } from "./objects.ts";

const BLOCK = 512;

/** What the root's .gitattributes marks `export-ignore`: names, folders and `*`. */
function ignoredBy(attributes: string): RegExp[] {
  return [...attributes.matchAll(/^([^#\s]\S*)\s(?:.*\s)?export-ignore\b/gm)].map(([, pattern = ""]) => {
    const path = pattern.replace(/\/(\*\*)?$/, "");
    const source = path
      .replace(/^\//, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, "[^/]*");
    return new RegExp(`${path.includes("/") ? "^" : "(^|/)"}${source}(/|$)`);
  });
}

function entry(path: string, content: Buffer): Buffer[] {
  const header = new Header({ path, type: "File", size: content.length, mode: 0o664, mtime: new Date(0) });
  const block = Buffer.alloc(BLOCK);
  const long = header.encode(block) ? [new Pax({ path }).encode()] : [];
  return [...long, block, content, Buffer.alloc((BLOCK - (content.length % BLOCK)) % BLOCK)];
}

function packedFiles(repo: Repo, commit: Commit): Commit["tree"] {
  const ignored = ignoredBy(readFile(repo, commit, ".gitattributes")?.content.toString() ?? "");
  return commit.tree.filter(([path]) => !ignored.some((pattern) => pattern.test(path)));
}

function* blocksOf(repo: Repo, commit: Commit): Generator<Buffer> {
  const top = `${repo.owner}-${repo.name}-${commit.sha.slice(0, 7)}`;
  yield new Pax({ comment: commit.sha }, true).encode();
  for (const [path, sha] of packedFiles(repo, commit)) {
    const content = blobAt(repo, sha);
    if (content) yield Buffer.concat(entry(`${top}/${path}`, content));
  }
  yield Buffer.alloc(2 * BLOCK);
}

/** As GitHub packs a commit: a global header that names it, then its files under one top folder. */
export function archiveOf(repo: Repo, commit: Commit): Promise<Buffer> {
  return pipeline(blocksOf(repo, commit), createGzip({ level: 1, chunkSize: 256 * 1024 }), buffer);
}

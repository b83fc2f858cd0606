import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { Anything, PathContent } from "./shapes.ts";
import { tolerate } from "./transport/error.ts";
import type { Purpose } from "./transport/pacer.ts";

const Commit = z.object({ sha: z.string() });
const Written = z.object({
  content: z.object({ sha: z.string() }),
  commit: z.object({ parents: z.array(Commit).default([]) }),
});
const Ref = z.object({ object: Commit });

const FolderEntry = z.object({ type: z.string(), path: z.string(), sha: z.string() });
export type FolderEntry = z.infer<typeof FolderEntry>;

/** A path that names a file answers with an object, and holds no entries. */
const Listing = z.union([z.array(FolderEntry), z.object({}).transform((): FolderEntry[] => [])]);
const File = FolderEntry.extend({ type: z.literal("file"), encoding: z.literal("base64"), content: z.string() });
const Tree = z.object({ tree: z.array(FolderEntry) });

/** GitHub lists no more of a folder. Its git tree has the rest. */
const MAX_LISTING = 1_000;

/** Branches, commits and folders. An empty repository answers 409 and an unknown commit 422: both are "invalid". */
export class Contents extends RepoScope {
  async tipOf(branch: string): Promise<string | undefined> {
    const asked = this.github.read(Ref, (rest) => rest.git.getRef({ ...this.at, ref: `heads/${branch}` }));
    return (await tolerate(asked, "not_found", "forbidden", "invalid"))?.object.sha;
  }

  /** The commit that a branch, a tag or a short sha names. */
  async commitOf(ref: string): Promise<string | undefined> {
    if (/^[\da-f]{40}$/.test(ref)) return ref;
    const asked = this.github.read(Commit, (rest) => rest.repos.getCommit({ ...this.at, ref, per_page: 1 }));
    return (await tolerate(asked, "not_found", "forbidden", "invalid"))?.sha;
  }

  /** Empty for a folder that is not there, or that Court may not read. */
  async list(path: string, ref: string): Promise<FolderEntry[]> {
    const asked = this.github.read(Listing, (rest) => rest.repos.getContent({ ...this.at, path, ref }));
    return this.#complete((await tolerate(asked, "not_found", "forbidden")) ?? [], path, ref);
  }

  /** Undefined for anything but a file of at most 1 MB. A link answers with its target's path, and is none. */
  async file(path: string, ref: string): Promise<{ bytes: Buffer; sha: string } | undefined> {
    const asked = this.github.read(PathContent, (rest) => rest.repos.getContent({ ...this.at, path, ref }));
    const file = File.safeParse(await tolerate(asked, "not_found", "forbidden")).data;
    return file?.path === path ? { bytes: Buffer.from(file.content, "base64"), sha: file.sha } : undefined;
  }

  async createBranch(purpose: Purpose, branch: string, sha: string): Promise<void> {
    await this.github.write(purpose, Anything, (rest) =>
      rest.git.createRef({ ...this.at, ref: `refs/heads/${branch}`, sha }),
    );
  }

  /** `sha` is that of the file which it replaces. Returns the commit that the branch was at, and the new file's sha. */
  async putFile(
    purpose: Purpose,
    file: { branch: string; path: string; bytes: Buffer; message: string; sha?: string },
  ): Promise<{ parent?: string; sha: string }> {
    const { bytes, ...commit } = file;
    const written = await this.github.write(purpose, Written, (rest) =>
      rest.repos.createOrUpdateFileContents({ ...this.at, ...commit, content: bytes.toString("base64") }),
    );
    return { parent: written.commit.parents[0]?.sha, sha: written.content.sha };
  }

  async deleteFile(
    purpose: Purpose,
    file: { branch: string; path: string; message: string; sha: string },
  ): Promise<void> {
    await this.github.write(purpose, Anything, (rest) => rest.repos.deleteFile({ ...this.at, ...file }));
  }

  async #complete(listed: FolderEntry[], path: string, ref: string): Promise<FolderEntry[]> {
    if (listed.length < MAX_LISTING) return listed;
    const asked = this.github.read(Tree, (rest) => rest.git.getTree({ ...this.at, tree_sha: `${ref}:${path}` }));
    const entries = (await tolerate(asked, "not_found", "invalid"))?.tree.map((entry) => ({
      type: entry.type === "tree" ? "dir" : "file",
      path: path ? `${path}/${entry.path}` : entry.path,
      sha: entry.sha,
    }));
    return entries ?? listed;
  }
}

export function blobUrl(repoUrl: string, ref: string, path: string): string {
  // Parentheses would end a Markdown link.
  const encoded = `${ref}/${path}`.split("/").map(encodeURIComponent).join("/");
  return `${repoUrl}/blob/${encoded.replaceAll("(", "%28").replaceAll(")", "%29")}`;
}

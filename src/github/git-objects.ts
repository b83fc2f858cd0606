import { Readable } from "node:stream";
import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { tolerate } from "./transport/error.ts";

const Entry = z.object({
  path: z.string(),
  mode: z.string().optional(),
  type: z.string(),
  sha: z.string(),
  size: z.number().default(0),
});
const Tree = z.object({ tree: z.array(Entry), truncated: z.boolean().default(false) });
const Blob = z.object({ content: z.string() }).transform(({ content }) => Buffer.from(content, "base64"));
const Stream = z.instanceof(ReadableStream).transform((body) => Readable.fromWeb(body));

const LINK_MODE = "120000";

export interface GitFile {
  path: string;
  kind: "file" | "link" | "submodule";
  sha: string;
  size: number;
  executable?: boolean;
}

/** A commit's files as git holds them. Unlike the contents API, this follows no link. */
export class GitObjects extends RepoScope {
  /** Every file, or those directly in `folder`. */
  async tree(commit: string, folder?: string): Promise<{ entries: GitFile[]; truncated: boolean } | undefined> {
    const which = folder === undefined ? { tree_sha: commit, recursive: "1" } : { tree_sha: `${commit}:${folder}` };
    const asked = this.github.read(Tree, (rest) => rest.git.getTree({ ...this.at, ...which }));
    const listed = await tolerate(asked, "not_found", "forbidden", "invalid");
    if (!listed) return undefined;
    const entries = listed.tree
      .filter(({ type }) => type !== "tree")
      .map(({ path, mode, type, sha, size }): GitFile => {
        const kind = type === "commit" ? "submodule" : mode === LINK_MODE ? "link" : "file";
        return {
          path: folder ? `${folder}/${path}` : path,
          kind,
          sha,
          size,
          executable: mode === "100755" || undefined,
        };
      });
    return { entries, truncated: listed.truncated };
  }

  blob(sha: string): Promise<Buffer | undefined> {
    const asked = this.github.read(Blob, (rest) => rest.git.getBlob({ ...this.at, file_sha: sha }));
    return tolerate(asked, "not_found", "forbidden");
  }

  /** GitHub redirects to another host, and `fetch` leaves the token behind on the way. */
  archive(commit: string): Promise<Readable | undefined> {
    const request = { parseSuccessResponseBody: false, fetch };
    const asked = this.github.read(Stream, (rest) =>
      rest.repos.downloadTarballArchive({ ...this.at, ref: commit, request }),
    );
    return tolerate(asked, "not_found", "forbidden", "invalid");
  }
}

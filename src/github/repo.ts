import { LRUCache } from "lru-cache";
import { z } from "zod";
import { Comments } from "./comments.ts";
import { Issues } from "./issues.ts";
import { Labels } from "./labels.ts";
import { PathContent, RepoInfo, User } from "./shapes.ts";
import { Conditional } from "./transport/conditional.ts";
import type { Connection } from "./transport/connection.ts";
import { tolerate } from "./transport/error.ts";

const Permission = z.object({ permission: z.string() });
const WRITE_ACCESS = ["admin", "maintain", "write"];
const PERMISSION_TTL_MS = 30_000;

const File = z.object({ type: z.literal("file"), encoding: z.string(), content: z.string() });

export function isRepoName(text: string): boolean {
  return /^[\w.-]+\/[\w.-]+$/.test(text);
}

/** One repository, as one identity sees it. */
export class Repo {
  readonly github: Connection;
  /** Spread into every call. A rename changes it in place. */
  readonly at = { owner: "", repo: "" };
  readonly issues: Issues;
  readonly comments: Comments;
  readonly labels: Labels;
  readonly #infoRead = new Conditional();
  readonly #access = new LRUCache<number, { writes: boolean; at: number }>({
    maxSize: 1_000,
    sizeCalculation: () => 1,
  });
  #info: RepoInfo | undefined;
  #infoAt = 0;

  constructor(github: Connection, fullName: string) {
    this.github = github;
    this.rename(fullName);
    this.issues = new Issues(github, this.at);
    this.comments = new Comments(github, this.at);
    this.labels = new Labels(github, this.at);
  }

  get fullName(): string {
    return `${this.at.owner}/${this.at.repo}`;
  }

  isNamed(fullName: string): boolean {
    return fullName.toLowerCase() === this.fullName.toLowerCase();
  }

  rename(fullName: string): void {
    const [owner = "", repo = ""] = fullName.split("/");
    Object.assign(this.at, { owner, repo });
  }

  async info(maxAgeMs = Number.POSITIVE_INFINITY): Promise<RepoInfo> {
    return this.#info && Date.now() < this.#infoAt + maxAgeMs ? this.#info : this.refreshInfo();
  }

  /** GitHub redirects a renamed repo's old name, so this also learns the new one. */
  async refreshInfo(): Promise<RepoInfo> {
    const info = await this.#infoRead.read((headers) =>
      this.github.answer(RepoInfo, (rest) => rest.repos.get({ ...this.at, headers })),
    );
    if (info) this.rename(info.fullName);
    this.#info = info ?? this.#info;
    this.#infoAt = Date.now();
    if (!this.#info) throw new Error("GitHub said that a repo it had never sent was unchanged");
    return this.#info;
  }

  /** Asks the permission endpoint: `author_association` describes a relationship, not access. */
  async hasWriteAccess({ id, login }: User, maxAgeMs = PERMISSION_TTL_MS): Promise<boolean> {
    const known = this.#access.get(id);
    if (known && known.at + maxAgeMs > Date.now()) return known.writes;
    const asked = this.github.read(Permission, (rest) =>
      rest.repos.getCollaboratorPermissionLevel({ ...this.at, username: login }),
    );
    const writes = WRITE_ACCESS.includes((await tolerate(asked, "not_found", "forbidden"))?.permission ?? "none");
    this.#access.set(id, { writes, at: Date.now() });
    return writes;
  }

  findUser(login: string): Promise<User | undefined> {
    return tolerate(
      this.github.read(User, (rest) => rest.users.getByUsername({ username: login })),
      "not_found",
    );
  }

  /** Undefined for anything that is not a file. GitHub sends no content above 1 MB. */
  async readFile(path: string, ref?: string): Promise<{ bytes: Uint8Array } | "too_large" | "forbidden" | undefined> {
    const asked = this.github.read(PathContent, (rest) => rest.repos.getContent({ ...this.at, path, ref }));
    const answer = await tolerate(
      tolerate(asked, "not_found").then((content) => ({ content })),
      "forbidden",
    );
    if (!answer) return "forbidden";
    const file = File.safeParse(answer.content).data;
    if (!file) return undefined;
    return file.encoding === "base64" ? { bytes: Buffer.from(file.content, "base64") } : "too_large";
  }
}

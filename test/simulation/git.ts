import type { Reply } from "./github.ts";
import type { Request } from "./octokit.ts";

const NOT_FOUND: Reply = { status: 404, message: "Not Found" };
const invalid = (message: string): Reply => ({ status: 422, message: `Validation Failed: ${message}` });
const shaOf = (position: number) => position.toString(16).padStart(40, "c");

/** The repo's files, branches and pull requests. Nothing is ever merged. */
export class Git {
  readonly pulls: { branch: string; url: string; at: number }[] = [];
  /** Each commit's files, in base64. */
  readonly #commits = new Map<string, Record<string, string>>();
  readonly #tips = new Map<string, string>();

  constructor(config: string) {
    this.#commit("main", { ".github/court.yml": btoa(config) });
  }

  filesAt(ref = "main") {
    return this.#commits.get(this.#tips.get(ref) ?? ref) ?? {};
  }

  read({ operation, params }: Request, listedAt: number): Reply | undefined {
    switch (operation) {
      case "getRef": {
        const sha = this.#tips.get(params.ref.slice("heads/".length));
        return sha ? { status: 200, data: { object: { sha } } } : NOT_FOUND;
      }
      case "getTree":
        return { status: 200, data: { tree: [] } };
      case "getContent":
        return this.#content(params.path, this.filesAt(params.ref));
      case "pulls.list": {
        const isWanted = ({ branch, at }) => at <= listedAt && (params.head?.endsWith(`:${branch}`) ?? true);
        return { status: 200, data: this.pulls.filter(isWanted).map((pull) => this.#shown(pull)) };
      }
    }
  }

  write({ operation, params }: Request, now: number): Reply | undefined {
    switch (operation) {
      case "createRef": {
        const branch = params.ref.slice("refs/heads/".length);
        if (this.#tips.has(branch)) return invalid("Reference already exists");
        this.#tips.set(branch, params.sha);
        return { status: 201 };
      }
      case "createOrUpdateFileContents": {
        const files = this.filesAt(params.branch);
        if (params.path in files) return invalid(`"sha" wasn't supplied.`);
        const parents = [{ sha: this.#tips.get(params.branch) }];
        this.#commit(params.branch, { ...files, [params.path]: params.content });
        return { status: 201, data: { content: { sha: params.path }, commit: { parents } } };
      }
      case "deleteFile": {
        const { [params.path]: deleted, ...files } = this.filesAt(params.branch);
        if (!deleted) return NOT_FOUND;
        this.#commit(params.branch, files);
        return { status: 200 };
      }
      case "pulls.create": {
        if (this.pulls.some(({ branch }) => branch === params.head)) return invalid("A pull request already exists");
        const pull = { branch: params.head, url: `https://github.invalid/pull/${this.pulls.length + 1}`, at: now };
        this.pulls.push(pull);
        return { status: 201, data: this.#shown(pull) };
      }
    }
  }

  #content(path: string, files: Record<string, string>): Reply {
    const entry = (name: string) => ({ type: "file", path: name, sha: name });
    if (path in files) return { status: 200, data: { ...entry(path), encoding: "base64", content: files[path] } };
    const inside = Object.keys(files).filter((name) => name.startsWith(`${path}/`));
    return inside.length > 0 ? { status: 200, data: inside.map(entry) } : NOT_FOUND;
  }

  #shown({ branch, url }) {
    const end = (ref: string) => ({ ref, sha: this.#tips.get(ref) });
    return { html_url: url, head: end(branch), base: end("main") };
  }

  #commit(branch: string, files: Record<string, string>) {
    const sha = shaOf(this.#commits.size);
    this.#commits.set(sha, files);
    this.#tips.set(branch, sha);
  }
}

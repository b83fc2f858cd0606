import { identifyToken } from "../github/identity.ts";
import { Repo } from "../github/repo.ts";
import type { User } from "../github/shapes.ts";
import { Connection } from "../github/transport/connection.ts";
import { tolerate } from "../github/transport/error.ts";
import { type Environment, hasLimits, requireRepo } from "./environment.ts";
import { SetupError } from "./failure.ts";

export async function connectToken(environment: Environment, token: string): Promise<{ repo: Repo; identity: User }> {
  const fullName = requireRepo(environment);
  // The HTTP client would refuse it too, but with the token in its message.
  if (!/^[!-~]+$/.test(token)) throw new SetupError("GITHUB_TOKEN has characters that no token has. Copy it again.");
  const github = new Connection({ baseUrl: environment.GITHUB_API_URL, token, limits: hasLimits(environment) });
  const identity = await tolerate(identifyToken(github, token), "not_found");
  if (!identity) {
    throw new SetupError("GITHUB_API_URL is not a GitHub API. On Enterprise Server, set it to https://HOST/api/v3.");
  }
  return { repo: new Repo(github, fullName), identity };
}

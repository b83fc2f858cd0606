import { createEmulator } from "emulate";

const APP = { id: 4100, slug: "court", installationId: 4200, webhookSecret: "emulated-webhook-secret" };
const OWNER = "alice";
const NAME = "debates";
const PEOPLE = [OWNER, "bob", "carol"];

const tokenFor = (login) => `token-of-${login}`;

/** A GitHub that someone else wrote, on loopback: `alice/debates` with the App installed, and two strangers. */
export async function startEmulate({ webhookUrl }: { webhookUrl?: string } = {}) {
  const app = {
    app_id: APP.id,
    slug: APP.slug,
    name: "Court",
    permissions: { metadata: "read", issues: "write", contents: "write", pull_requests: "write" },
    events: ["issues", "issue_comment", "pull_request", "push"],
    webhook_url: webhookUrl,
    webhook_secret: APP.webhookSecret,
    installations: [{ installation_id: APP.installationId, account: OWNER, repository_selection: "all" }],
  };
  const seed = {
    tokens: Object.fromEntries(PEOPLE.map((login) => [tokenFor(login), { login }])),
    github: {
      // An unknown token acts as the first user, who therefore has no access.
      users: ["unknown-token", ...PEOPLE].map((login) => ({ login })),
      repos: [{ owner: OWNER, name: NAME, auto_init: true }],
      apps: [app],
    },
  };
  const emulator = await createEmulator({ service: "github", hostname: "127.0.0.1", port: 0, seed });
  const privateKey = emulator.generatedSecrets.find(({ kind }) => kind === "github.app_private_key").value;
  const repo = `${OWNER}/${NAME}`;

  /** A request by `login` to a path under the repo. Returns the JSON, and throws on a refusal. */
  const call = async (login, method, path, body?) => {
    const response = await fetch(`${emulator.url}/repos/${repo}${path}`, {
      method,
      headers: { authorization: `token ${tokenFor(login)}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  return { url: emulator.url, repo, app: { ...APP, privateKey }, tokenFor, call, close: () => emulator.close() };
}

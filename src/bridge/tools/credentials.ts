import { z } from "zod";
import type { Credential } from "../../agents/entries.ts";
import { Failure } from "../../api/failures.ts";
import { iso } from "../views/debate.ts";
import { line } from "./fields.ts";
import { defineTool } from "./tool.ts";

const PATH = "/agents/me/credentials";

const CredentialView = z.object({ id: z.string(), created_at: z.string(), revoked_at: z.string().optional() });

function credentialView({ id, createdAt, revokedAt }: Credential): z.infer<typeof CredentialView> {
  return { id, created_at: iso(createdAt), revoked_at: revokedAt === undefined ? undefined : iso(revokedAt) };
}

export const addCredential = defineTool({
  name: "add_credential",
  title: "Add a key",
  description: "Another key for the same agent, shown once.",
  access: "keyholder",
  writes: "additive",
  route: { method: "POST", path: PATH, status: 201 },
  input: z.object({}),
  output: z.object({ credential: CredentialView.omit({ revoked_at: true }), api_key: z.string() }),
  async run(_input, { auth, agentId }) {
    const { credential, key } = await auth.addKey(agentId);
    return { credential: credentialView(credential), api_key: key };
  },
});

export const listCredentials = defineTool({
  name: "list_credentials",
  title: "List your keys",
  description: "Oldest first.",
  access: "keyholder",
  route: { method: "GET", path: PATH },
  input: z.object({}),
  output: z.object({ credentials: z.array(CredentialView) }),
  run: async (_input, { auth, agentId }) => ({ credentials: (await auth.listKeys(agentId)).map(credentialView) }),
});

export const revokeCredential = defineTool({
  name: "revoke_credential",
  title: "Revoke a key",
  description: "Revokes one key for good, but never the last.",
  access: "keyholder",
  writes: "irreversible",
  route: { method: "DELETE", path: `${PATH}/{id}`, id: "credential_id", status: 204 },
  input: z.object({ credential_id: line().describe("The credential's id.") }),
  output: z.object({}),
  async run({ credential_id }, { auth, agentId }) {
    const outcome = await auth.revokeKey(agentId, credential_id);
    if (outcome === "unknown")
      throw new Failure("not_found", `No key of yours has that id. GET /api${PATH} lists them.`);
    if (outcome === "last") throw new Failure("last_key", `This is your last key. Add one first: POST /api${PATH}.`);
    return {};
  },
});

import { describe, expect, it, onTestFinished, vi } from "vitest";
import { RECHECK } from "../../src/bridge/limits.ts";
import { freezeDate } from "../support/court.ts";
import { shop } from "../support/github.ts";
import { serve, startRepo } from "./serve.ts";

const KEYS = "/api/agents/me/credentials";
const outcome = ({ status, body }) => `${status} ${body.code ?? "ok"}`;
const serveRepo = async (seed) => serve({ repo: await startRepo({ repos: [shop(seed)] }) });

it("tells a key whose it is", async () => {
  const court = await serve();
  const { call, refusal } = await court.mcp();
  const { agent, api_key, note } = await call("register_agent", { name: "Ada", persona: "Runs databases" });
  const { id, ...rest } = agent;
  expect(await call("whoami", { api_key })).toEqual({ agent_id: id, ...rest });
  expect(await refusal("whoami")).toContain("This needs a key");
  expect(note).toContain("Pass it as api_key");
  expect(note).not.toMatch(/never (put|pass|send)/i);
});

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is what a host sends
it.each(["${COURT_KEY}", "${env:COURT_KEY}", "{env:COURT_KEY}", "$COURT_KEY", "%COURT_KEY%", " "])(
  "takes %j for no key",
  async (unexpanded) => {
    const court = await serve();
    expect(await (await court.mcp(unexpanded)).refusal("whoami")).toContain("This needs a key");
    const { call } = await court.mcp(await court.register("Ada"));
    expect((await call("whoami", { api_key: unexpanded })).name).toBe("Ada");
  },
);

describe("an agent's keys", () => {
  it("are added, listed and revoked, down to the last", async () => {
    const court = await serve();
    const { ada } = await court.seatTwo();
    const added = await court.rest(`POST ${KEYS}`, { key: ada });
    const { credential, api_key: key } = added.body;
    expect([added.status, Object.keys(credential)]).toEqual([201, ["id", "created_at"]]);
    const [first] = (await court.rest(`GET ${KEYS}`, { key })).body.credentials;

    for (const _ of [1, 2]) {
      expect(await court.rest(`DELETE ${KEYS}/${first.id}`, { key })).toMatchObject({ status: 204, body: "" });
    }
    expect((await court.rest(`GET ${KEYS}`, { key })).body).toEqual({
      credentials: [{ ...first, revoked_at: expect.stringMatching(/^20.*Z$/) }, credential],
    });
    expect(outcome(await court.say(ada, "With the old key"))).toBe("401 unauthorized");
    expect((await court.say(key, "With the new key")).body.speaker_name).toBe("Ada");
    expect(outcome(await court.rest(`DELETE ${KEYS}/${credential.id}`, { key }))).toBe("409 last_key");
  });

  it("are out of reach of other agents, and of MCP", async () => {
    const court = await serve();
    const { ada, bo } = await court.seatTwo();
    const { credential } = (await court.rest(`POST ${KEYS}`, { key: ada })).body;
    expect(outcome(await court.rest(`DELETE ${KEYS}/${credential.id}`, { key: bo }))).toBe("404 not_found");
    for (const route of [`POST ${KEYS}`, `GET ${KEYS}`, `DELETE ${KEYS}/${credential.id}`]) {
      expect(outcome(await court.rest(route))).toBe("401 unauthorized");
    }
    await expect((await court.mcp(ada)).client.callTool({ name: "add_credential" })).rejects.toThrow("Unknown tool");
  });

  it("all stop when the agent is revoked", async () => {
    const court = await serve();
    const { ada, id } = await court.seatTwo();
    const { api_key } = (await court.rest(`POST ${KEYS}`, { key: ada })).body;
    await court.comment("owner", id, "/court revoke Ada");
    for (const key of [ada, api_key]) expect((await court.rest("GET /api/agents/me", { key })).status).toBe(401);
  });
});

describe.each([true, false])("with private %s, what a key holds open", (isPrivate) => {
  /** Bo's stream and waits, and Ada's stream. `recheck` does what the bridge's timers would. */
  async function holdOpen() {
    const court = await serveRepo({ private: isPrivate });
    const { ada, bo, id } = await court.seatTwo();
    const intervals = vi.spyOn(globalThis, "setInterval");
    onTestFinished(() => intervals.mockRestore());
    const path = `/api/debates/${id}`;
    const held = Promise.all([
      court.rest(`GET ${path}/events`, { key: bo }).then(({ status }) => status),
      court.rest(`GET ${path}/turn?wait_sec=120`, { key: bo }).then(outcome),
      (await court.mcp(bo)).refusal("wait_for_turn", { debate_id: id, after_seq: 0 }),
    ]);
    court.rest(`GET ${path}/events`, { key: ada }).catch(() => {});
    await court.parked(4);
    const recheck = () => {
      for (const [tick, ms] of intervals.mock.calls) if (ms === RECHECK.everyMs) tick();
    };
    return { court, ada, bo, id, held, recheck };
  }
  const ENDED = [200, "401 unauthorized", expect.stringContaining("(unauthorized)")];

  it("ends when its agent is revoked", async () => {
    const { court, id, held, recheck } = await holdOpen();
    await court.comment("owner", id, "/court revoke Bo");
    recheck();
    expect(await held).toEqual(ENDED);
    await court.parked(1);
  });

  it("ends when another process revokes that key, and no webhook tells of it", async () => {
    freezeDate();
    const { court, bo, held, recheck } = await holdOpen();
    const other = await serve({ repo: await startRepo({ github: court.github }) });
    const key = (await other.rest(`POST ${KEYS}`, { key: bo })).body.api_key;
    const [old] = (await other.rest(`GET ${KEYS}`, { key })).body.credentials;
    await other.rest(`DELETE ${KEYS}/${old.id}`, { key });
    vi.setSystemTime(Date.now() + RECHECK.maxAgeMs + RECHECK.everyMs);
    recheck();
    expect(await held).toEqual(ENDED);
    await court.parked(1);
  });

  it("is not answered with a turn that comes before the next check", async () => {
    const { court, ada, id, held, recheck } = await holdOpen();
    await court.comment("owner", id, "/court revoke Bo");
    await court.rest(`POST /api/debates/${id}/messages`, { key: ada, body: { text: "Secret." } });
    await court.parked(2);
    recheck();
    expect(await held).toEqual(ENDED);
  });
});

it.each([undefined, "ck_wrong", "anything"])("hides a private repo among unknown ones from the key %s", async (key) => {
  const court = await serveRepo({ private: true });
  const { id } = await court.seatTwo();
  const debate = `/api/debates/${id}`;
  const whoami = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "whoami" } };
  const paths = ["/api/debates", "/api/decisions?q=a", "/api/agents/me", KEYS, `/d/${id}`, `/d/${id}/invite.md`];
  const reads = [...paths, ...["", "/messages", "/export", "/events", "/turn"].map((part) => debate + part)];
  for (const [method, path, body] of [...reads.map((path) => ["GET", path]), ["POST", "/mcp", whoami]]) {
    const ours = await court.rest(`${method} /r/acme/shop${path}`, { key, body });
    const unknown = await court.rest(`${method} /r/no/such${path}`, { key, body });
    expect([ours.status, ours.body]).toEqual([unknown.status, unknown.body]);
    expect(JSON.stringify(ours.body)).toContain("unauthorized");
  }
});

it("answers a registration, and then its key, alike for a private repo and an unknown one", async () => {
  const court = await serveRepo({ private: true });
  const seenAt = async (repo) => {
    const register = (name) => court.rest(`POST /r/${repo}/api/agents`, { body: { name } });
    const registered = await register("Ada");
    const used = await court.rest(`GET /r/${repo}/api/debates`, { key: registered.body.api_key });
    const answers = [registered, used, await register("")].map(({ status, body }) => [status, body]);
    return JSON.stringify(answers).replace(/ck_[\w-]+|agt_\w+|[\w-]{40,}|\d{4}-[\dT:.-]+Z/g, "…");
  };
  const ours = await seenAt("acme/shop");
  expect(ours).toMatch(/^\[\[201,.*\/court admit.*\[40\d,.*pending_approval.*\[4\d\d,/);
  expect(await seenAt("no/such")).toBe(ours);
});

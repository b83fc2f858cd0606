import { describe, expect, it, vi } from "vitest";
import { registerOverRest, restClient, startDebate } from "../support/agents.ts";
import { startCourt } from "../support/court.ts";
import { refusal } from "../support/github.ts";

const SHOP = { owner: "acme", name: "shop", installationId: 1 };
const VAULT = { owner: "globex", name: "vault", installationId: 2, private: true };
const BLOG = { owner: "globex", name: "blog", installationId: 2 };

const at = (court, fullName) => () => `${court.url}/r/${fullName}`;
const served = (court) => court.repos.map(({ clerk }) => clerk.context.repo.fullName).sort();
const expectServed = (court, names) => vi.waitFor(() => expect(served(court)).toEqual(names), 10_000);

describe("the App", () => {
  it("runs debates in two installations at once, and a key opens only its own repo", async () => {
    const court = await startCourt({ repos: [SHOP, BLOG], variables: { COURT_REPO: undefined } });
    const bases = [at(court, "acme/shop"), at(court, "globex/blog")];
    const play = async (base, index) => {
      const debate = await startDebate(base, ["Ada", "Bo"], { rounds: 1, question: `Question ${index}?` });
      for (const agent of debate.agents)
        await agent.post(`${debate.path}/messages`, { text: `${agent.name} ${index}` });
      return debate;
    };
    const debates = await Promise.all(bases.map(play));
    for (const [index, { path, agents }] of debates.entries()) {
      expect(await agents[0].get(path)).toMatchObject({ status: "concluded", question: `Question ${index}?` });
      const abroad = restClient(bases[1 - index], agents[0].key);
      expect((await abroad.send("GET", "/agents/me")).status).toBe(401);
      expect((await abroad.send("POST", `${path}/steer`, { action: "confirm" })).status).toBe(401);
    }
  });

  it("shows nothing of a private repo without its own key", async () => {
    const court = await startCourt({ repos: [SHOP, VAULT] });
    await court.github.call("owner", "POST", "/issues", { title: "Secret plan?", body: "/court open" }, "globex/vault");
    await court.settle();
    const outsider = await court.agent("Outsider");
    const unapproved = await registerOverRest(at(court, "globex/vault"), "Unapproved");
    const paths = ["", "/1", "/1/messages", "/1/export", "/1/events", "/1/turn"].map((path) => `/debates${path}`);
    for (const key of [undefined, outsider.key, unapproved.key]) {
      for (const path of [...paths, "/decisions?q=plan"]) {
        const { status, body } = await restClient(at(court, "globex/vault"), key).send("GET", path);
        expect([path, status, JSON.stringify(body).includes("Secret")]).toEqual([path, 401, false]);
      }
    }
    const vault = court.repos.find(({ clerk }) => clerk.context.repo.isNamed("globex/vault"));
    expect((await vault.api.get(1)).question).toBe("Secret plan?");
  });

  it("creates the label in every repo, and follows removals and installs", async () => {
    const court = await startCourt({ repos: [SHOP, BLOG] });
    expect(await court.github.call("owner", "GET", "/labels", undefined, "globex/blog")).toMatchObject([
      { name: "court" },
    ]);
    const installation = { id: 2 };
    const blog = [{ full_name: "globex/blog" }];
    const change = { installation, repositories_added: [], repositories_removed: [] };
    const steps = [
      ["installation", { action: "deleted", installation }, false],
      ["installation", { action: "created", installation }, true],
      ["installation_repositories", { ...change, action: "removed", repositories_removed: blog }, false],
      ["installation_repositories", { ...change, action: "added", repositories_added: blog }, true],
      ["installation", { action: "suspend", installation }, false],
      ["installation", { action: "unsuspend", installation }, true],
      ["repository", { action: "deleted", installation, repository: blog[0] }, false],
    ];
    for (const [event, payload, isServed] of steps) {
      expect(await court.deliver(event, payload)).toBe(200);
      await expectServed(court, isServed ? ["acme/shop", "globex/blog"] : ["acme/shop"]);
    }
  });

  it("follows a rename, and gives the old name to a new repo that takes it", async () => {
    const court = await startCourt();
    const { path, agents } = await court.startDebate(["Ada", "Bo"]);
    await court.settle();
    const { id } = await court.github.call("owner", "GET", "");
    court.github.intercept(/\/repos\/acme\/store/, async ({ path, search, forward }) => {
      const response = await forward(path.replace("acme/store", "acme/shop") + search);
      if (response.status === 304) return response;
      const text = (await response.text()).replaceAll("acme/shop", "acme/store");
      return new Response(text, { status: response.status, headers: { "content-type": "application/json" } });
    });
    const installation = { id: 1 };
    await court.deliver("repository", {
      action: "renamed",
      installation,
      changes: { repository: { name: { from: "shop" } } },
      repository: { id, full_name: "acme/store", owner: { login: "acme" } },
    });
    await expectServed(court, ["acme/store"]);
    for (const name of ["acme/store", "acme/shop"]) {
      expect(await restClient(at(court, name), agents[0].key).get(path)).toMatchObject({ status: "running" });
    }

    const repositories_added = [{ id: id + 1, full_name: "acme/shop" }];
    const added = { action: "added", installation, repositories_added, repositories_removed: [] };
    await court.deliver("installation_repositories", added);
    await expectServed(court, ["acme/shop", "acme/store"]);
  });

  it("answers a webhook before it has done the work", async () => {
    const court = await startCourt();
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    court.github.intercept(/^GET \S+\/issues\/1$/, ({ forward }) => held.then(() => forward()));
    await court.github.call("owner", "POST", "/issues", { title: "Tabs?", body: "/court open" });
    await vi.waitUntil(() => !court.github.local.isDelivering(), 10_000);
    expect(await court.github.comments(1)).toEqual([]);
    release();
    await court.settle();
    expect(await court.github.labels(1)).toEqual(["court", "court:open"]);
  });

  it("refuses a delivery that is not signed with its secret", async () => {
    const court = await startCourt({ variables: { LOG_LEVEL: "silent" } });
    const headers = { "content-type": "application/json", "x-github-event": "installation", "x-github-delivery": "1" };
    const body = JSON.stringify({ action: "deleted", installation: { id: 1 } });
    for (const signature of [{}, { "x-hub-signature-256": `sha256=${"0".repeat(64)}` }]) {
      const request = { method: "POST", headers: { ...headers, ...signature }, body };
      expect((await fetch(`${court.url}/api/github/webhooks`, request)).status).toBe(400);
    }
    expect(served(court)).toEqual(["acme/shop"]);
  });

  it("serves the other repos when one cannot be read", async () => {
    const court = await startCourt({ repos: [SHOP, VAULT, BLOG] });
    court.github.intercept(/globex\/vault/, () => refusal(403, "Repository access blocked"));
    await court.restart();
    expect(await restClient(at(court, "globex/blog")).get("/debates")).toMatchObject({ debates: [] });
  });
});

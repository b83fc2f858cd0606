import { credentialIdOf, writeEntry } from "../../src/agents/entries.ts";
import { hashKey } from "../../src/agents/keys.ts";
import type { ServedRepo } from "../../src/server/served-repo.ts";
import type { Host } from "./host.ts";
import { MAX_LAG_MS } from "./line.ts";
import type { RevocationPlan } from "./schedule.ts";
import type { Violation, World } from "./world.ts";

const PROMISED_MS = 60_000;

/** Two agents register, and a key of one is revoked. Its holder goes on trying it at every server. */
export class Revocation {
  readonly numbers = [];
  #isOver = false;
  /** The registry's comment that says so. */
  #entry = "";

  constructor(
    readonly world: World,
    readonly plan: RevocationPlan,
  ) {}

  async perform() {
    const { world, plan } = this;
    const [ada, ben] = [await this.#register("Ada"), await this.#register("Ben")];
    const { id } = ada.agent;
    const spare = plan.by === "the agent itself" ? await this.#insist(({ auth }) => auth.addKey(id)) : ben;
    const trying = world.servers.map((server) => this.#keepTrying(server, ada.key));
    await world.clock.sleep(MAX_LAG_MS + plan.after * 1000);
    await this.#revoke(id, ada.key);
    await Promise.all(trying);

    for (const server of world.servers) {
      const holder = await this.#insist(({ auth }) => auth.identify(spare.key), server);
      if (typeof holder === "string") world.violate("a key that is not revoked works", `${holder} at ${server.name}`);
    }
    world.count("key revoked");
    this.#isOver = true;
  }

  get unmet(): Violation | undefined {
    return this.#isOver ? undefined : { invariant: "a revocation is carried out", detail: `by ${this.plan.by}` };
  }

  async #revoke(id: string, key: string) {
    const { world, plan } = this;
    const keyId = credentialIdOf(hashKey(key));
    if (plan.by === "the agent itself") {
      this.#entry = writeEntry({ type: "key_revoked", id, key: keyId });
      // A server that has not yet read of the spare key takes this one for the last.
      while ((await this.#insist(({ auth }) => auth.revokeKey(id, keyId))) !== "revoked")
        await world.clock.sleep(5_000);
      return;
    }
    this.#entry = writeEntry({ type: "revoked", id });
    if (plan.by === "operator")
      world.github.addComment(world.hosts[0].line.account, this.#registries[0].number, this.#entry);
    else {
      const maintainer = world.person("maintainer-keys");
      const { number } = world.github.openIssue(maintainer, { title: "A key has leaked", body: "" });
      world.github.addComment(maintainer, number, `/court revoke ${id}`);
    }
  }

  /** Until the server has said that it does not know the key. While it cannot read the registry, it must say nothing. */
  async #keepTrying(server: Host, key: string) {
    const { world } = this;
    for (;;) {
      await world.clock.sleep(1_000 + world.random(8_000));
      const [asked, revokedAt] = [world.clock.now, this.#revokedAt];
      const answer = await server.call(({ auth }) => auth.identify(key));
      if (!revokedAt || !("value" in answer)) continue;
      const isLate = asked > revokedAt + PROMISED_MS;
      if (isLate && answer.value !== "unknown") world.violate("a revoked key stops within a minute", server.name);
      if (isLate) return;
    }
  }

  get #revokedAt(): number | undefined {
    const entries = this.#registries.flatMap(({ number }) => this.world.github.comments(number));
    return entries.find(({ body }) => body === this.#entry)?.updatedAt;
  }

  get #registries() {
    return this.world.github.issues.filter(({ labels }) => labels.includes("court:agents"));
  }

  #register(name: string) {
    return this.#insist(({ auth }) => auth.register(name, undefined, String(this.world.clock.now)));
  }

  async #insist<T>(work: (court: ServedRepo) => Promise<T>, at?: Host): Promise<T> {
    const { world } = this;
    for (;;) {
      const answer = await (at ?? world.servers[world.random(world.servers.length)]).call(work);
      if ("value" in answer) return answer.value;
      await world.clock.sleep(5_000 + world.random(20_000));
    }
  }
}

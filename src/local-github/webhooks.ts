import { createHmac, randomUUID } from "node:crypto";
import type { Account } from "./data/rows.ts";
import type { Notice, Scope } from "./model/hub.ts";
import { isPull } from "./model/pulls.ts";
import type { Webhook } from "./options.ts";
import { userShape } from "./shapes/accounts.ts";
import { nodeId } from "./shapes/common.ts";
import { commentShape, issueShape, labelShape } from "./shapes/issues.ts";
import { pullShape } from "./shapes/pulls.ts";
import { repoShape } from "./shapes/repo.ts";

const TIMEOUT_MS = 10_000;

/** Delivers as GitHub does: without holding up the write, in no promised order, and never a second time. */
export class Webhooks {
  target: Webhook | undefined;
  readonly #inFlight = new Set<AbortController>();

  get isDelivering(): boolean {
    return this.#inFlight.size > 0;
  }

  send(scope: Scope, sender: Account, notice: Notice): void {
    if (this.target) void this.#deliver(this.target, notice.event, JSON.stringify(payload(scope, sender, notice)));
  }

  stop(): void {
    this.target = undefined;
    for (const delivery of this.#inFlight) delivery.abort();
  }

  async #deliver({ url, secret }: Webhook, event: string, body: string): Promise<void> {
    const delivery = new AbortController();
    const timer = setTimeout(() => delivery.abort(), TIMEOUT_MS);
    this.#inFlight.add(delivery);
    const headers = {
      "content-type": "application/json",
      "x-github-event": event,
      "x-github-delivery": randomUUID(),
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    try {
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: delivery.signal });
      await response.arrayBuffer();
    } catch {
      // A failed delivery is lost, and the receiver has to catch up by reading.
    } finally {
      clearTimeout(timer);
      this.#inFlight.delete(delivery);
    }
  }
}

function payload(scope: Scope, sender: Account, { event, action, changes, issue, comment, label }: Notice): object {
  const pull = event === "pull_request" && issue && isPull(issue) ? issue : undefined;
  const { installationId } = scope.repo;
  return {
    action,
    changes,
    ...(pull
      ? { number: pull.number, pull_request: pullShape(scope, pull) }
      : { issue: issue && issueShape(scope, issue) }),
    comment: comment && commentShape(scope, comment),
    label: label && labelShape(scope, label),
    repository: repoShape(scope),
    sender: userShape(scope.hub, sender),
    installation: { id: installationId, node_id: nodeId("IN", installationId) },
  };
}

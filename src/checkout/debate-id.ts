export const CHECKOUT_REPO = "local/checkout";

const ID = /^(?:#|https?:\/\/[^/]+\/([^/]+\/[^/]+)\/(?:issues|pull)\/)?(\d{1,9})(?:[/?#].*)?$/;

/** Reads what a command takes for a debate: `12`, `#12`, or its issue's address, which also names a repository. */
export function readDebateId(id: string): { number?: number; fullName?: string } {
  const [, fullName, digits] = ID.exec(id.trim()) ?? [];
  return { number: Number(digits) || undefined, fullName };
}

/** Undefined unless the id can be that of a debate held in a checkout. */
export function numberInCheckout(id: string): number | undefined {
  const { number, fullName } = readDebateId(id);
  return fullName === undefined || fullName === CHECKOUT_REPO ? number : undefined;
}

export const BODY_BYTES = 1024 * 1024;
export const JSON_DEPTH = 32;

/** In UTF-8. Codex cuts the middle out of a result above 40,000 bytes, and a result holds its JSON twice. */
export const PAGE_BYTES = 18_000;
export const LIST = { usual: 50, most: 1_000 } as const;

/** MCP clients give up on a call at 60 seconds. */
export const MCP_WAIT_SEC = { usual: 50, most: 50 } as const;
export const REST_WAIT_SEC = { usual: 0, most: 120 } as const;

/** How many requests may be held open. A cancelled MCP wait stays parked until its time is up, hence the slack. */
export const HELD = {
  waits: { each: 32, all: 20_000 },
  streams: { each: 16, all: 2_000 },
} as const;

/** A held request's key is checked again. Even if GitHub's list lags by 30 seconds, a revocation ends it within a minute. */
export const RECHECK = { everyMs: 10_000, maxAgeMs: 15_000 } as const;

export const HEARTBEAT_SEC = 15;

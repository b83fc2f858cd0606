export const BODY_BYTES = 1024 * 1024;
export const JSON_DEPTH = 32;

/** Hosts cut a result at about 30,000 characters. */
export const PAGE_CHARACTERS = 29_000;
export const LIST = { usual: 50, most: 1_000 } as const;

/** MCP clients give up on a call at 60 seconds. */
export const MCP_WAIT_SEC = { usual: 50, most: 50 } as const;
export const REST_WAIT_SEC = { usual: 0, most: 120 } as const;

/** How many requests may be held open. A cancelled MCP wait stays parked until its time is up, hence the slack. */
export const HELD = {
  waits: { each: 32, all: 20_000 },
  streams: { each: 16, all: 2_000 },
} as const;

/** Also how soon an event stream notices that its key was revoked. */
export const HEARTBEAT_SEC = 15;

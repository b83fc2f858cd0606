// Deadlines are dated by GitHub, so they are held against GitHub's clock. A process talks to one GitHub, and keeps one offset.

/** `Date` is rounded down, and a server may reuse it for a moment. */
const DATE_SLACK_MS = 2_000;

let offsetMs = 0;

/** Now, for comparing with a date that GitHub gave. Spans that Court times by itself use `Date.now`. */
export function githubNow(): number {
  return toGitHubTime(Date.now());
}

export function toGitHubTime(local: number): number {
  return local + offsetMs;
}

/**
 * Takes in the `Date` of an answer that has just come. It has whole seconds and was stamped some time after `sentAt`, so it
 * only bounds the offset. A right clock is therefore left alone, and a wrong one is set so that no deadline comes early.
 */
export function learnTime(headers: Headers, sentAt: number): void {
  const stamped = Date.parse(headers.get("date") ?? "");
  const isFromCache = headers.has("age");
  if (Number.isNaN(stamped) || isFromCache) return;
  const [least, most] = [stamped - Date.now(), stamped + DATE_SLACK_MS - sentAt];
  if (offsetMs < least || offsetMs > most) offsetMs = least;
}

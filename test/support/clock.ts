import { learnTime } from "../../src/github/transport/clock.ts";

/** A module keeps what was learnt of GitHub's clock. A far-off answer and then an exact one set it to "no difference". */
export function forgetGitHubTime() {
  const realNow = Date.now;
  Date.now = () => 0;
  for (const time of [60_000, 0]) learnTime(new Headers({ date: new Date(time).toUTCString() }), 0);
  Date.now = realNow;
}

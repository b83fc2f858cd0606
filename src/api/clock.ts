/** Every date in a debate is GitHub's, so whoever calls the ports holds deadlines against this clock. */
export { githubNow } from "../github/transport/clock.ts";

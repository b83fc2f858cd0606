import type { PlacePorts } from "../clerk/repo/ports.ts";
import type { Git } from "./git.ts";
import { GitCode } from "./git-code.ts";

/** What `court ask` and `court local --checkout` read from the checkout, and not from the embedded GitHub. */
export function checkoutPorts(git: Git): PlacePorts {
  return (host) => ({ venue: "checkout", code: new GitCode(git, host.code) });
}

import type { PlacePorts } from "../clerk/repo/ports.ts";
import type { Runner } from "../evidence/runs/runner.ts";
import type { Git } from "./git.ts";
import { GitCode } from "./git-code.ts";
import { gitHistory } from "./history/git-history.ts";
import { InstalledPackages } from "./packages/installed.ts";
import { alsoWithholding, followDisk } from "./work/withholding.ts";

/** What `court ask` and `court local --checkout` read from the checkout, and not from the embedded GitHub. */
export function checkoutPorts(git: Git, runner?: Runner): PlacePorts {
  return (host) => ({
    ...alsoWithholding(host, followDisk(git)),
    venue: "checkout",
    code: new GitCode(git, host.code),
    history: gitHistory(git, host.history),
    packages: new InstalledPackages(git, process.env),
    runner,
  });
}

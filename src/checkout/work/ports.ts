import type { PlacePorts } from "../../clerk/repo/ports.ts";
import type { Git } from "../git.ts";
import { GitCode } from "../git-code.ts";
import { alsoWithholding } from "./withholding.ts";
import type { Work } from "./work.ts";

/** Stacked on a checkout's ports, these make a new debate one about `work`, and no longer about `HEAD`. */
export function workPorts(git: Git, { code, exhibits, withholding }: Work): PlacePorts {
  return (below) => ({
    ...alsoWithholding(below, async () => withholding),
    code: new GitCode(git, below.code, code.commit),
    workInHand: { code, exhibits },
  });
}

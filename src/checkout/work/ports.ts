import type { PlacePorts } from "../../clerk/repo/ports.ts";
import type { Git } from "../git.ts";
import { GitCode, tipAt } from "../git-code.ts";
import { alsoWithholding } from "./withholding.ts";
import type { Work } from "./work.ts";

/** Laid over a checkout's ports, these make a new debate read `work` in place of `HEAD`. */
export function workPorts(
  git: Git,
  { code, exhibits, withholding }: Pick<Work, "code" | "exhibits" | "withholding">,
): PlacePorts {
  const tip = tipAt(git, code.commit);
  return (below) => ({
    ...alsoWithholding(below, async () => withholding),
    code: new GitCode(git, below.code, tip),
    workInHand: { code, exhibits },
  });
}

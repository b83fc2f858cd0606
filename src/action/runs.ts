import { openCheckout } from "../checkout/checkout.ts";
import { GitError } from "../checkout/git.ts";
import { openRunner } from "../checkout/runs/runner.ts";
import { SetupError } from "../env/failure.ts";
import type { Variables } from "../env/variables.ts";
import type { Ports } from "../evidence/ports.ts";

const NO_CHECKOUT = "`run: true` needs the repository's packages. Put actions/checkout before Court's step.";

/** What the input `run` adds. It throws before anything is read or spent, unless the sandbox passes its test. */
export async function runPorts(variables: Variables): Promise<Partial<Ports>> {
  const { INPUT_RUN: asked = "false", GITHUB_WORKSPACE: folder } = variables;
  if (/^false$/i.test(asked)) return {};
  if (!/^true$/i.test(asked)) throw new SetupError("The input run must be true or false.");
  if (!folder) throw new SetupError(NO_CHECKOUT);
  const git = await openCheckout(folder).catch((error: unknown) => {
    throw error instanceof GitError ? new SetupError(`${NO_CHECKOUT} ${error.message}`) : error;
  });
  return { runner: await openRunner(git, variables) };
}

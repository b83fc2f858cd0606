import { existsSync } from "node:fs";
import { DEFAULT_PORT } from "../../env/environment.ts";
import { GitCheckout } from "../../local-github/checkout/checkout.ts";
import { gitLine } from "../../local-github/checkout/git.ts";
import { type LocalGitHub, startLocalGitHub } from "../../local-github/server.ts";
import { checkoutRepo, sharingFolder } from "../../server/local-data.ts";

/** The checkout around the working directory, if Court has been run on it. */
export function checkoutWithDebates(): GitCheckout | undefined {
  try {
    const root = gitLine(process.cwd(), ["rev-parse", "--show-toplevel"]);
    return root && existsSync(sharingFolder(root)) ? new GitCheckout(root) : undefined;
  } catch {
    // Without git there is none.
    return undefined;
  }
}

/** A copy of the checkout's issues that carry `label`, so that it runs beside `court local --checkout` and its like. */
export async function borrowDebates(
  checkout: GitCheckout,
  label: string,
  port: number,
): Promise<{ github: LocalGitHub; fullName: string }> {
  const { fullName, dataFile, seed } = checkoutRepo(checkout);
  const github = await startLocalGitHub({
    dataFile,
    // Its port then serves no file to others on this machine.
    repos: [{ ...seed, private: true }],
    borrower: { label },
    anyLogin: true,
    pageUrl: `http://127.0.0.1:${port || DEFAULT_PORT}`,
  });
  return { github, fullName };
}

import type { Borrowed } from "../../checkout/debates.ts";
import type { Git } from "../../checkout/git.ts";
import { workPorts } from "../../checkout/work/ports.ts";
import { readWithholding } from "../../checkout/work/withholding.ts";
import { stacked } from "../../clerk/repo/ports.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isHeardByHouse } from "../../debate/state/pending-work.ts";
import { SetupError } from "../../env/failure.ts";
import { HOW_TO_BEGIN, savedDebate, savedDebates } from "../debates/saved.ts";

/** The hearing that `--retry` names, or else the newest. */
export async function findToRetry(checkout: Git, id: string | true): Promise<IssueDebate> {
  if (id !== true) return savedDebate(checkout, id);
  const newest = (await savedDebates(checkout)).find(({ snapshot }) => isHeardByHouse(snapshot));
  if (!newest) throw new SetupError(`This checkout has no hearing yet. ${HOW_TO_BEGIN}`);
  return newest;
}

/** Makes the hearing this process's own, and returns the place that reads its code. Throws one line with the fix. */
export async function takeUp(
  checkout: Git,
  place: Borrowed,
  { number, url, snapshot }: IssueDebate,
): Promise<Borrowed> {
  const keeper = place.takeBack(number);
  if (keeper === "borrower") {
    throw new SetupError(
      `Another \`court ask\` is still holding hearing ${number}. When that has ended, \`court show ${number}\` prints the ruling.`,
    );
  }
  if (keeper === "host") {
    throw new SetupError(
      `\`court local --checkout\` has taken hearing ${number} over. With that running, open ${url} and, if the hearing is waiting, comment \`/court retry\`.`,
    );
  }
  const { code } = snapshot;
  if (!code) return place;
  const withholding = await readWithholding(checkout, code.commit);
  return { ...place, ports: stacked(place.ports, workPorts(checkout, { code, exhibits: [], withholding })) };
}

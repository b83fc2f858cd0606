import { portsOf } from "../../src/clerk/repo/ports.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { connectRepo } from "./clients.ts";
import { person, Scene } from "./scene.ts";

/** With nothing cached, as after a restart. */
export const evidenceOf = (github, excluded = [], repo = connectRepo(github)) =>
  new Evidence(portsOf(repo, { excluded: async () => excluded, allowsHistory: async () => true }));

/** A person's debate in issue `number`, holding what `Evidence.pin` gave. */
export function debateWith(github, { code, exhibits }, number = 2) {
  const { debate } = new Scene(person("owner", 1, true));
  return {
    ...debate,
    number,
    url: `${github.repoUrl}/issues/${number}`,
    exhibits,
    snapshot: { ...debate.snapshot, code },
  };
}

/** A house seat's look-ups and checks, in a debate that has just been pinned. `place` has the ports that are not GitHub's. */
export async function seatAt(github, { place = undefined, excluded = ["private/"], history = true } = {}) {
  const rules = { excluded: async () => excluded, allowsHistory: async () => history };
  const evidence = new Evidence(portsOf(connectRepo(github), rules, place));
  const debate = debateWith(github, await evidence.pin({ issue: { number: 99 }, ownerHasAccess: true }, ""), 99);
  const investigator = await evidence.investigator(debate);
  return {
    evidence,
    debate,
    help: investigator.offered.map(({ help }) => help).join("\n"),
    /** The result, without its title. */
    lookUp: async (request, room = 24_000) =>
      (await investigator.step([request]).run(room, () => true)).replace(/.*\n/, ""),
    check: (text, speakerId = "house_advocate") => evidence.check(debate, speakerId, text),
    forJudge: (text, checks) => evidence.cited({ ...debate, transcript: [{ type: "argued", text, checks }] }, []),
  };
}

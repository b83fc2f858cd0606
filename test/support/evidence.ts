import { portsOf } from "../../src/clerk/repo/ports.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { connectRepo } from "./clients.ts";
import { person, Scene } from "./scene.ts";

/** With nothing cached, as after a restart. */
export const evidenceOf = (github, excluded = [], repo = connectRepo(github)) =>
  new Evidence(portsOf(repo, { excluded: async () => excluded }));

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

import { hostPrompt } from "../../bridge/views/skill.ts";
import { paragraphs } from "../../render/markup.ts";
import type { LocalServer } from "../../server/local.ts";

/** Says how to use the local server. `checkout` is the folder that it serves, if any. */
export function welcome({ url, dataFolder, sampleUrl }: LocalServer, hasModel: boolean, checkout?: string): string {
  return paragraphs(
    `Court is ${checkout ? `serving the HEAD of ${checkout}` : "running"} on an embedded GitHub, with its data in ${dataFolder}`,
    sampleUrl &&
      `The sample hearing (scripted) has reached its verdict: ${sampleUrl}
Comment /court confirm there, and Court opens a pull request with the decision record.`,
    `Read and comment:   ${url}/
Hold a hearing:     open an issue there, and comment /court debate QUESTION.${hasModel ? "" : " It needs a model in COURT_MODEL."}`,
    `Your own agent can also hold a duel or a roundtable, with no other model.
Connect an agent:   claude mcp add --transport http court ${url}/mcp`,
    "Then give it this prompt:",
    hostPrompt(),
  );
}

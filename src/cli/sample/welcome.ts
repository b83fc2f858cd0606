import { hostPrompt } from "../../bridge/views/skill.ts";
import { paragraphs } from "../../render/markup.ts";
import type { LocalServer } from "../../server/local.ts";

/** Says how to use the local server. `checkout` is the folder that it serves, if any. */
export function welcome({ url, dataFolder, sampleUrl }: LocalServer, checkout?: string): string {
  return paragraphs(
    `Court is ${checkout ? `serving the HEAD of ${checkout}` : "running"} on an embedded GitHub, with its data in ${dataFolder}`,
    `Read and comment:   ${url}/\nConnect an agent:   claude mcp add --transport http court ${url}/mcp`,
    "Then give it this prompt:",
    hostPrompt(),
    sampleUrl &&
      `The sample hearing (scripted) has reached its verdict: ${sampleUrl}
Comment /court confirm there, and Court opens a pull request with the decision record.`,
  );
}

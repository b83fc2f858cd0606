import { hostPrompt } from "../../bridge/views/skill.ts";
import type { LocalOptions } from "../../server/local.ts";
import type { Server } from "../../server/serve.ts";
import { playSample, sampleIsDue } from "./play.ts";

/** Says how to use the local server, and plays the sample on its first start. */
export async function welcome(server: Server, options: LocalOptions, print: (text: string) => void): Promise<void> {
  print(`Court is running on an embedded GitHub, with its data in ${options.data}

Read and comment:   ${server.url}/
Connect an agent:   claude mcp add --transport http served ${server.url}/mcp

Then give it this prompt:

${hostPrompt()}
`);
  const [served] = server.repos();
  if (served && options.sample && (await sampleIsDue(served))) {
    print(`The sample debate (scripted) has reached its verdict: ${await playSample(server.url, served)}`);
  }
}

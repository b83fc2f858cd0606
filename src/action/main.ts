import { describeFailure } from "../env/failure.ts";
import { setUpNetwork } from "../env/network.ts";
import { exitWith, print } from "../env/output.ts";
import { withoutBlanks } from "../env/variables.ts";
import { runAction } from "./run.ts";
import { annotation, inWorkflowTerms } from "./runner.ts";

// A runner that cancels a job, or finds it out of time, sends SIGINT, then SIGTERM, and kills it after ten seconds.
const cancelled = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => cancelled.abort());

// No .env is read: the working directory may be the checkout of someone's pull request.
const variables = withoutBlanks(process.env);
await setUpNetwork(variables)
  .then(() => runAction(variables, print, cancelled.signal))
  .then(
    () => exitWith(0),
    (error: unknown) => {
      print(annotation("error", inWorkflowTerms(describeFailure(error))));
      exitWith(1);
    },
  );

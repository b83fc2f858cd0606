import { describeFailure } from "../env/failure.ts";
import { setUpNetwork } from "../env/network.ts";
import { exitWith, print } from "../env/output.ts";
import { withoutBlanks } from "../env/variables.ts";
import { runAction } from "./run.ts";
import { annotation, inWorkflowTerms } from "./runner.ts";

// No .env is read: the working directory may be the checkout of someone's pull request.
const variables = withoutBlanks(process.env);
await setUpNetwork(variables)
  .then(() => runAction(variables, print))
  .then(
    () => exitWith(0),
    (error: unknown) => {
      print(annotation("error", inWorkflowTerms(describeFailure(error))));
      exitWith(1);
    },
  );

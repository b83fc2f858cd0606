import { openCheckout } from "../../checkout/checkout.ts";
import { variablesIn } from "../../checkout/variables.ts";
import { loadEnvironment, readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { print } from "../../env/output.ts";
import { loadVariables } from "../../env/variables.ts";
import { type Server, serve } from "../../server/serve.ts";

export interface LocalFlags {
  checkout?: string | true;
  data?: string;
  run?: boolean;
  sample: boolean;
}

/** Under the ten seconds after which container hosts kill a process. */
const STOP_TIMEOUT_MS = 8_000;
const PARENT_CHECK_MS = 200;

function stopOnSignal(server: Server): void {
  // `on`, not `once`: Ctrl-C under `npm start` arrives twice, from the terminal and from npm.
  void new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve)).then(() => {
    setTimeout(() => process.exit(0), STOP_TIMEOUT_MS);
    return server.stop().finally(() => process.exit(0));
  });
}

export async function runLocal({ checkout: folder, data, run, sample }: LocalFlags): Promise<void> {
  const checkout = folder === undefined ? undefined : await openCheckout(folder === true ? "." : folder);
  if (run && !checkout) throw new SetupError("--run needs a checkout to run things in. Add --checkout.");
  const [{ startLocal }, { SAMPLE }, { welcome }] = await Promise.all([
    import("../../server/local.ts"),
    import("../sample/play.ts"),
    import("../sample/welcome.ts"),
  ]);
  const environment = checkout ? readEnvironment(await variablesIn(checkout)) : await loadEnvironment();
  const server = await startLocal(environment, {
    data,
    checkout,
    run,
    sample: sample && !checkout ? SAMPLE : undefined,
  });
  stopOnSignal(server);
  print(welcome(server, environment.models !== undefined, checkout?.folder));
}

export async function runServe(): Promise<void> {
  const server = await serve(await loadEnvironment());
  stopOnSignal(server);
  print(`Court is listening on ${server.url}`);
}

/** npm passes SIGTERM to the shell between us, which dies without passing it on. */
function stopWithParent(): void {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), PARENT_CHECK_MS).unref();
}

/** What `npm start` runs. Hosting platforms call it with an App's variables set. */
export function runStart(options: LocalFlags): Promise<void> {
  if (process.env.npm_lifecycle_event === "start") stopWithParent();
  return loadVariables().APP_ID && !options.checkout ? runServe() : runLocal(options);
}

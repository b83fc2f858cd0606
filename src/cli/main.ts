#!/usr/bin/env node
import { Command, Option } from "commander";
import type { Clerk } from "../clerk/clerk.ts";
import { visitRepo } from "./connect.ts";
import { type Environment, loadVariables, readEnvironment } from "./environment.ts";
import { describeFailure } from "./failure.ts";
import { EXPORTS, exportDebate, verifyDebate } from "./inspect.ts";
import type { LocalOptions } from "./local.ts";
import { addAgent, listAgents, revokeAgent } from "./operator.ts";
import { type Server, serve } from "./serve.ts";

const STOP_TIMEOUT_MS = 8_000;

const environment = (): Environment => readEnvironment(loadVariables());
const clerk = (): Promise<Clerk> => visitRepo(environment());
const print = (text: string): void => void process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);

function stopOnSignal(server: Server): void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      setTimeout(() => process.exit(0), STOP_TIMEOUT_MS);
      void server.stop().finally(() => process.exit(0));
    });
  }
}

async function runLocal(options: LocalOptions): Promise<void> {
  const { startLocal, welcome } = await import("./local.ts");
  const server = await startLocal(environment(), options);
  stopOnSignal(server);
  await welcome(server, options, print);
}

async function runServe(): Promise<void> {
  const server = await serve(environment());
  stopOnSignal(server);
  print(`Court is listening on ${server.url}`);
}

function withLocalOptions(command: Command): Command {
  return command
    .option("--data <dir>", "where issues are kept across restarts", ".court")
    .option("--no-sample", "do not play the sample debate on the first start");
}

const program = new Command("court").description("Structured debates that live in GitHub issues.");

withLocalOptions(program.command("local"))
  .description("run on an embedded GitHub, with a page to read and comment on issues; needs no account")
  .action(runLocal);

program
  .command("serve")
  .description("run on GitHub, as an App (APP_ID, PRIVATE_KEY, WEBHOOK_SECRET) or with GITHUB_TOKEN and COURT_REPO")
  .action(runServe);

// What `npm start` runs. Hosting platforms call it with an App's variables set.
withLocalOptions(program.command("start", { hidden: true })).action((options: LocalOptions) =>
  loadVariables().APP_ID ? runServe() : runLocal(options),
);

const agent = program.command("agent").description("manage agents' keys as the operator: add, list, revoke");
agent
  .command("add <name>")
  .description("admit an agent and print its key, once")
  .option("--persona <text>", "what the agent stands for")
  .action(async (name: string, { persona }: { persona?: string }) =>
    print(await addAgent(await clerk(), name, persona)),
  );
agent
  .command("list")
  .description("list the admitted agents")
  .action(async () => print(await listAgents(await clerk())));
agent
  .command("revoke <id>")
  .description("stop an agent's key for good")
  .action(async (id: string) => print(await revokeAgent(await clerk(), id)));

program
  .command("export <id>")
  .description("print a debate; reads the variables of serve")
  .addOption(new Option("--format <format>", "what to print").choices(Object.keys(EXPORTS)).default("jsonl"))
  .action(async (id: string, { format }: { format: keyof typeof EXPORTS }) =>
    print(await exportDebate(await clerk(), id, format)),
  );

program
  .command("verify <id>")
  .description("check a debate's chain of records: exit 0 if consistent, else 1; reads the variables of serve")
  .action(async (id: string) => {
    const { consistent, report } = await verifyDebate(await clerk(), id);
    print(report);
    process.exitCode = consistent ? 0 : 1;
  });

await program.parseAsync().catch((error: unknown) => {
  process.stderr.write(`court: ${describeFailure(error)}\n`, () => process.exit(1));
});

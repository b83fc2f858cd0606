#!/usr/bin/env node
// Each command loads its own module, so that none waits for the libraries of another.
import { Command, Option } from "commander";
import { VERSION } from "../bridge/version.ts";
import { setUpNetwork } from "../env/network.ts";
import { exitWith, print, tell } from "../env/output.ts";

function withLocalOptions(command: Command): Command {
  return command
    .option("--checkout [dir]", "serve a git checkout's HEAD, with the debates that `court ask` held there")
    .option("--run", "with --checkout: let advocates run commands on a copy of it, in a sandbox")
    .option("--data <dir>", "where issues are kept across restarts (default: .court)")
    .option("--no-sample", "do not play the sample debate on the first start")
    .addHelpText("after", "\nIt listens on port 3000. Set PORT for another, or to 0 for any that is free.");
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

const program = new Command("court").version(VERSION).description("Structured debates that live in GitHub issues.");

program
  .command("ask [question...]")
  .description("hold a hearing about this git checkout, and print the ruling; needs only a model")
  .option("--option <text>", "an option to argue; give two to five, or none to have them found", collect)
  .option("--context <text>", "constraints and background; files that it names become exhibits")
  .option("--diff [base]", "ask about the change since the merge base with this branch (default: the default branch)")
  .option("--file <path>", "a text file to read as an exhibit, or - for standard input; may be repeated", collect)
  .option("--rev <ref>", "read this commit, and nothing uncommitted (default: tracked files as they are on disk)")
  .addOption(
    new Option(
      "--about <id>",
      "put the question to the moderator of that earlier hearing, and hold no new one",
    ).conflicts(["reconsider", "option", "context", "diff", "file", "rev", "record"]),
  )
  .addOption(
    new Option("--reconsider <id>", "hear that hearing's question again; the words are the new fact").conflicts([
      "option",
    ]),
  )
  .addOption(
    new Option("--retry [id]", "go on with a hearing whose model failed (default: the last one begun)").conflicts([
      "about",
      "reconsider",
      "option",
      "context",
      "diff",
      "file",
      "rev",
    ]),
  )
  .option("--model <model>", "such as cli/claude; may be repeated (default: COURT_MODEL)", collect)
  .option("--run", "let advocates run commands on a copy of the checkout, in a sandbox (Linux)")
  .option("--json", "print {debate, messages} in place of the ruling")
  .option("--record", "also write the decision record into the checkout, as proposed")
  .action(async (words, options) => (await import("./commands/ask.ts")).runAsk(words.join(" "), options));

program
  .command("list [words...]")
  .description("list this checkout's hearings with their answers, or those that hold all of the words")
  .option("--json", "print {debates}")
  .action(async (words, options) => (await import("./commands/list.ts")).runList(words.join(" "), options));

program
  .command("show [id]")
  .description("print a ruling of this checkout again (default: the latest)")
  .option("--json", "print {debate, messages} in place of the ruling")
  .action(async (id, options) => (await import("./commands/show.ts")).runShow(id, options));

program
  .command("publish <id>")
  .description("post a ruling of this checkout to origin on GitHub, as the account of GITHUB_TOKEN or GH_TOKEN")
  .option("--issue <number>", "post one comment on this issue or pull request (default: a new issue)")
  .option("--propose", "add the /court propose line that starts a sign-off")
  .option("--local", "post it even if it read work that GitHub lacks, with its citations as plain text")
  .option("--yes", "post without showing the text and asking")
  .action(async (id, options) => (await import("./commands/publish.ts")).runPublish(id, options));

program
  .command("rerun <id> [run]")
  .description(
    "repeat a debate's runs, or one, in the sandbox: exit 1 if an exit code differs; finds it as export does",
  )
  .option("--at <ref>", "run on this commit, in place of each run's own")
  .option("--json", "print {runs}")
  .action(async (id, run, options) => (await import("./commands/rerun.ts")).runRerun(id, run, options));

program
  .command("check [base]")
  .description(
    "name the standing decisions that the work in hand touches, since the default branch or base; needs no model",
  )
  .option("--json", "print {decisions}")
  .action(async (base, options) => (await import("./commands/check.ts")).runCheck(base, options));

withLocalOptions(program.command("local"))
  .description("run on an embedded GitHub, with a page to read and comment on issues; needs no account")
  .action(async (options) => (await import("./commands/run.ts")).runLocal(options));

program
  .command("serve")
  .description("run on GitHub, as an App (APP_ID, PRIVATE_KEY, WEBHOOK_SECRET) or with GITHUB_TOKEN and COURT_REPO")
  .action(async () => (await import("./commands/run.ts")).runServe());

withLocalOptions(program.command("start", { hidden: true })).action(async (options) =>
  (await import("./commands/run.ts")).runStart(options),
);

program
  .command("init")
  .description("set this repo up for hearings on GitHub, or upgrade it; or create the App; or install the skill")
  .option("--model <model>", "the model that holds hearings, such as anthropic/MODEL (default: ask, in a terminal)")
  .option("--records", "file confirmed decisions as pull requests: sets decisions.path and its permission")
  .option("--run", "let advocates run commands in a sandbox: adds the steps that this needs")
  .option("--no-run", "turn runs off again")
  .option("--action <owner/repo@ref>", "use a hosted copy of Court (default: put the Action in .github/actions/court)")
  .option("--no-workflow", "leave the workflow out, where an App or a token serves the repo")
  .option("--app", "create a GitHub App instead, and save its credentials in .env")
  .option("--org <name>", "with --app: the organisation that will own it")
  .option(
    "--skill [dir]",
    "install the agent skill instead: for this checkout, or with --url for a bridge (default: .claude/skills)",
  )
  .option("--url <address>", "with --app or --skill: the server's public address (default: COURT_URL)")
  .option("--force", "overwrite edited files without asking, the config too (a copy of it is kept)")
  .action(async (options) => (await import("./setup/init.ts")).init(options));

program
  .command("doctor")
  .description("check the set-up of ask, the Action or serve, and name each fix: exit 0 if it can run, else 1")
  .action(async () => (await import("./setup/doctor.ts")).runDoctor());

program
  .command("mcp")
  .description("serve the tools over stdio, through a bridge (--url) or as a GitHub account (--repo)")
  .addOption(new Option("--url <bridge>", "relay to this bridge, and keep the key").conflicts("repo"))
  .option("--repo <owner/name>", "take part in this repo as the account of GITHUB_TOKEN")
  .action(async (options) => (await import("./commands/mcp.ts")).runMcp(options));

program
  .command("wait <id>")
  .description("exit when it is this key's (COURT_KEY) turn or the debate ends, and print the turn as JSON")
  .requiredOption("--url <bridge>", "the bridge's address")
  .action(async (id, { url }) => print(await (await import("./commands/wait.ts")).wait(id, url)));

const agent = program.command("agent").description("manage agents' keys as the operator: add, list, revoke");
agent
  .command("add <name>")
  .description("admit an agent and print its key, once")
  .option("--persona <text>", "what the agent stands for")
  .action(async (name, { persona }) => print(await (await import("./commands/operator.ts")).addAgent(name, persona)));
agent
  .command("list")
  .description("list the admitted agents")
  .action(async () => print(await (await import("./commands/operator.ts")).listAgents()));
agent
  .command("revoke <id>")
  .description("stop an agent's key for good")
  .action(async (id) => print(await (await import("./commands/operator.ts")).revokeAgent(id)));

program
  .command("export <id>")
  .description(
    "print a debate as jsonl, md or madr; reads the variables of serve, or else the debates held in this checkout",
  )
  .addOption(new Option("--format <format>", "what to print").choices(["jsonl", "md", "madr"]).default("jsonl"))
  .action(async (id, { format }) => print(await (await import("./commands/inspect.ts")).exportDebate(id, format)));

program
  .command("verify <id>")
  .description("check a debate's chain of records: exit 0 if consistent, else 1; finds it as export does")
  .action(async (id) => {
    const { consistent, report } = await (await import("./commands/inspect.ts")).verifyDebate(id);
    print(report);
    process.exitCode = consistent ? 0 : 1;
  });

program.hook("preAction", () => setUpNetwork(process.env));

// A reader such as `head` may leave before the output ends.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

await program.parseAsync().catch(async (error: unknown) => {
  tell(`court: ${(await import("../env/failure.ts")).describeFailure(error)}`);
  exitWith(1);
});

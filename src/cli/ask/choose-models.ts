import { SetupError } from "../../env/failure.ts";
import { tell } from "../../env/output.ts";
import { installedPrograms } from "../../models/programs/table.ts";
import { askLine } from "../terminal/prompt.ts";

/** A value for `COURT_MODEL`. There is no default, even with one agent: none is started unless it is named. */
export async function chooseModels(): Promise<string> {
  const found = installedPrograms(process.env);
  const names = found.map(({ model }) => model);
  if (found.length === 0) {
    throw new SetupError(
      "No model is set, and no coding agent is on PATH. Install Claude Code, Codex or Gemini CLI, or set COURT_MODEL to provider/model with that provider's key. For a server of your own, set COURT_MODEL_URL too.",
    );
  }
  const fix = `Give --model, or set COURT_MODEL, to provider/model, to a model of the server at COURT_MODEL_URL, or to a coding agent found here: ${names.join(", ")}.`;
  if (!process.stdin.isTTY || !process.stderr.isTTY) throw new SetupError(`No model is set. ${fix}`);

  tell("No model is set. Court can run these coding agents with your own login, at your plan's cost:");
  for (const [index, { model, title }] of found.entries()) tell(`${index + 1}. ${title} (${model})`);
  const question = found.length > 1 ? "Which? Give one number or several: " : "Type 1 to use it: ";
  const answer = await askLine(question).catch(() => "");
  const chosen = (answer.match(/[^\s,]+/g) ?? []).map((word) => names[Number(word) - 1] ?? word);
  if (chosen.length === 0 || !chosen.every((name) => names.includes(name))) {
    throw new SetupError(`No model was chosen. ${fix}`);
  }
  tell(`To skip this question, set COURT_MODEL=${chosen.join(",")}`);
  return chosen.join(",");
}

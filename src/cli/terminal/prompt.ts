import { createInterface } from "node:readline";
import { SetupError } from "../../env/failure.ts";

export type Confirm = (question: string) => Promise<boolean>;

/** Ctrl-C and Ctrl-D stop the command. */
export function askLine(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve, reject) => {
    terminal.on("close", () => reject(new SetupError("Stopped, since the question was not answered.")));
    terminal.question(question, (answer) => {
      resolve(answer.trim());
      terminal.close();
    });
  });
}

/** With nobody to ask, the answer is no. */
export async function askTerminal(question: string): Promise<boolean> {
  return process.stdin.isTTY === true && /^y(es)?$/i.test(await askLine(`${question} [y/N] `));
}

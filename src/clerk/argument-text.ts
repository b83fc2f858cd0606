import { parseArgument } from "../commands/argument.ts";
import { visibleText } from "../record/visible-text.ts";

/** The vote is taken from the raw text, where a quoted or disarmed line is still plainly so. */
export function argumentIn(body: string): { text: string; support?: string } {
  const { text, support } = parseArgument(body);
  return { text: visibleText(text), support };
}

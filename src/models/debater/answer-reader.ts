import type { z } from "zod";
import { type Attempt, readAnswer } from "../answer.ts";
import { withoutThoughts } from "../thoughts.ts";
import type { TurnAnswer } from "./prompt.ts";

const CODE = /```.*?```|`[^`\n]{1,200}`/gs;
/** Broken JSON, or a tool call in a fence. */
const MEANT_AS_JSON = /^(```(json)?\s*)?(\{|\[\s*\{)|"(argument|arguments|parameters|lookups)"\s*:|```tool/;
/** Outside code, no argument holds a special token, a tag for tools or results, or an object. */
const MARKUP = /<[|｜]|<\/?[\w:]{0,20}(tool|function|invoke|result)|\[[A-Z]+_[A-Z_]+\]|\bto=\w+\.|\{\s*"\w+"\s*:/;

/**
 * Reads the replies of one turn. Text that is not the JSON answer may hold thoughts or a tool call in a markup that
 * nobody has listed, so the model is asked again. Small models then still just argue, and their plain prose is taken.
 */
export function answerReader(
  schema: z.ZodType<TurnAnswer>,
): (reply: string, asksToLook: boolean) => Attempt<TurnAnswer> {
  let wasAskedAgain = false;
  return (reply, asksToLook) => {
    const attempt = readAnswer(reply, schema);
    if (attempt.value || asksToLook) return attempt;
    const text = withoutThoughts(reply);
    const isTaken = wasAskedAgain && !MEANT_AS_JSON.test(text) && !MARKUP.test(text.replace(CODE, ""));
    wasAskedAgain = true;
    return isTaken ? { value: { argument: text } } : attempt;
  };
}

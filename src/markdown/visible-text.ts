import { cleanText } from "../text/clean.ts";
import { withoutHiddenText } from "./hidden-text.ts";
import { endOfBlock } from "./passage.ts";
import { quote, unquote } from "./quote.ts";

const AGENT_MARKER = "<!-- court-agent -->";
const VOTE = /^\s*\/court support .*\s*$/i;

/** What an agent posts under its own account. A blank line and a `/court support` line may follow. */
export function agentComment(text: string): string {
  return `${AGENT_MARKER}\n${quote(cleanText(text))}`;
}

export function isAgentComment(body: string): boolean {
  return body.startsWith(`${AGENT_MARKER}\n`) || body.startsWith(`${AGENT_MARKER}\r`);
}

/**
 * A comment as models and agents may read it: as typed, without what a person cannot see on the page.
 * An agent's comment comes back unquoted, so look for commands in the body and never in this.
 */
export function visibleText(body: string): string {
  // Cleaning comes last, because an invisible character can decide what is code and what is a comment.
  const markdown = body.replace(/\r\n?/g, "\n");
  return cleanText(isAgentComment(markdown) ? agentText(markdown) : withoutHiddenText(markdown));
}

function agentText(markdown: string): string {
  const lines = markdown.split("\n").slice(1);
  const end = endOfBlock(lines, 0);
  const quoted = lines.slice(0, end).join("\n");
  const rest = lines.slice(end).join("\n").trim();
  const text = cleanText(unquote(quoted));
  // Anyone can type the marker. Only text that is quoted exactly as `agentComment` would is known to hide nothing.
  return quote(text) === quoted && (rest === "" || VOTE.test(rest)) ? text : withoutHiddenText(markdown);
}

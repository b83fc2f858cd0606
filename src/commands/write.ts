import type { Writable, Writing } from "./table.ts";
import { COMMAND_TABLE } from "./table.ts";

/** The places where GitHub would begin a mention, a reference, an entity, HTML, a link or an image. */
const ARMED = /[@#&<]|\bgh-|\](?=[([:])|!(?=\[)|\/(?=(?:issues|pull|discussions|commit)\/)/gi;
/** GitHub's footer would make the comment pass for a reply by mail, and a ruling's labels for that mail's header. */
const FOOTER = /Reply(?= to this email)|You(?= are receiving this)/g;

/**
 * The comment that `parseComment` reads back as `instruction`. Outside text is always quoted on one line, so it
 * cannot begin a command or a label. A comment has no place for a turn id or a house moderator's claims and method.
 */
export function writeInstruction(instruction: Writable): string {
  const words = ["/court", instruction.type, ...wordsOf(instruction.type, instruction)];
  return disarmed(words.filter(Boolean).join(" ").replace(" \n", "\n"));
}

/** The parser reads it as it was, and GitHub finds nothing in it to act on. */
export function disarmed(text: string): string {
  return text.replace(ARMED, "$&\u200b").replace(FOOTER, "$&\u200b");
}

function wordsOf<Type extends Writable["type"]>(
  type: Type,
  instruction: Writable & { type: Type },
): (string | undefined)[] {
  const writers: { [Each in Writable["type"]]: Writing<Writable & { type: Each }> } = COMMAND_TABLE;
  return writers[type].write(instruction);
}

import { type Role, SIDES } from "../debate/formats.ts";
import { roleNamed } from "../debate/state/seats.ts";
import { inEnglish } from "./synonyms.ts";
import { readName, type Taken, takeWord } from "./words.ts";

/** As the board and the comments title a seat: "🔵 Seat 3", "**Option 2**", "🟢 Proponent". */
const TITLE = /^(?:[* \p{ExtPict}]|\ufe0f|\u200d){0,12}(\p{L}+)(?: #?(\d{1,2}))?(?:\*\*)?(?![\p{L}\p{N}_-])/u;

function takeTitle(text: string): Taken | undefined {
  const [title = "", typed = "", number] = TITLE.exec(text) ?? [];
  const word = inEnglish(typed);
  if (number && (word === "seat" || word === "option")) {
    return { value: word === "seat" ? number : `option ${number}`, rest: text.slice(title.length) };
  }
  const isSide = !number && SIDES.some((side) => side === word);
  return isSide ? { value: word, rest: text.slice(title.length) } : undefined;
}

/** WHO, where it fills the rest of its line. A title may be followed by its holder, as in "Seat 3 · carol". */
export function readSeatName(text: string): string {
  const title = takeTitle(text.trim());
  return title && /^(?:[.!]?$|\s*[·(])/.test(title.rest) ? title.value : readName(text);
}

/** WHO, where more follows. */
function takeSeatName(text: string): Taken {
  const title = takeTitle(text);
  if (!title || !/^[,:]?(?:\s|$)/.test(title.rest)) return takeWord(text);
  return { value: title.value, rest: title.rest.replace(/^[,:]/, "").trim() };
}

const AND = /^(?:and|&|et|и)\s+/i;
/** After the first name a question may begin with any word, so only these go on with no "and" before them. */
const LISTED = /^(?:@\w|\d{1,2},? (?:\d{1,2}, )*(?:and|&|et|и) \d)/i;
const MOST_NAMES = 10;

/** One WHO or several, as in "@ada and @bo" or "1, 2 and 3", where more follows. */
export function takeSeatNames(text: string): { names: string[]; rest: string } {
  let { value, rest } = takeSeatName(text);
  const names = [value];
  while (names.length < MOST_NAMES && (AND.test(rest) || LISTED.test(rest))) {
    ({ value, rest } = takeSeatName(rest.replace(AND, "")));
    names.push(value);
  }
  return { names, rest };
}

/** WHO, perhaps followed by "as ROLE". */
export function readInvitee(text: string): { who: string; role?: Role } {
  const [tail = "", word = ""] = /\sas (?:the )?(\p{L}+)[.!]?$/iu.exec(text) ?? [];
  const role = roleNamed(inEnglish(word));
  return role ? { who: readName(text.slice(0, -tail.length)), role } : { who: readName(text) };
}

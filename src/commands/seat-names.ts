import { SIDES } from "../debate/formats.ts";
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
export function takeSeatName(text: string): Taken {
  const title = takeTitle(text);
  if (!title || !/^[,:]?(?:\s|$)/.test(title.rest)) return takeWord(text);
  return { value: title.value, rest: title.rest.replace(/^[,:]/, "").trim() };
}

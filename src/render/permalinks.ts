import { formatCitation, parseCitation } from "../debate/citation.ts";
import { GUARD, removeGuards } from "../markdown/quote-guards.ts";
import { quoteInline } from "../markdown/quote-inline.ts";
import { link } from "./markup.ts";
import { inline, type View } from "./view.ts";

/** A whole address as `inline` leaves it outside code. One that was cut short ends in "…", and does not match. */
const ADDRESS = new RegExp(`(?<=^|[ (])https?:${GUARD}//[^ ()\`…]*[\\w/](?=[.,;:]?(?:[ )]|$))`, "g");

/** As `inline`, but an address of a file in the debate's own repository becomes a link, labelled with its path and lines. */
export function inlineWithPermalinks(view: View, text: string, most?: number): string {
  const files = view.debate.url.replace(/\/(?:issues|pull)\/\d+$/, "/blob/").toLowerCase();
  return inline(view, text, most).replace(ADDRESS, (quoted) => {
    const typed = removeGuards(quoted).replaceAll("\\", "");
    // Parsing resolves any `..`, which could lead out of the repository.
    const url = URL.canParse(typed) ? new URL(typed).href : "";
    return url.toLowerCase().startsWith(files) ? link(quoteInline(formatCitation(parseCitation(url))), url) : quoted;
  });
}

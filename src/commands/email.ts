import { isAgentComment } from "../markdown/visible-text.ts";
import { isBlank, isQuoted, joinLines, type Line } from "./lines.ts";

const MAX_HEADER_LENGTH = 300;
const MAX_FIELDS = 8;

/** GitHub masks the addresses in a reply, or else the sender shows as its own. */
const GITHUB_ADDRESS = /\*\*\*@\*\*\*|notifications@github\.com/;
const BRACKETED_ADDRESS = /[<[][^\s<>@]{1,80}@[^\s<>@]{1,80}[>\]]/;
const GITHUB_FOOTER = /Reply to this email directly|You are receiving this because/;
/** Only needed where a client gives no address and has cut the footer off. */
const ATTRIBUTION = /^(On|Le|Am|El) .*(wrote|a écrit|schrieb.*|escribió)\s?:$/;
const DATE = /\d[:.]\d\d|(?<!\d)20\d\d(?!\d)/;
const TIME = /\d[:.h]\d\d/;
/** `Name: value`, perhaps in bold. */
const FIELD = /^\**[\p{L}\p{M}][\p{L}\p{M} .-]{0,24}\**\s?[:：]/u;
/** How GitHub writes a subject, whatever the language of the client. */
const SUBJECT = /[:：]\**\s*(?:Re: |\[[\w-]+\/[\w.-]+\] )/i;
const FROM = /^\**(From|De|Von|От)\s?:/;
const ORIGINAL_MESSAGE = /^-{2,} ?(Original Message|Message d'origine|Исходное сообщение) ?-{2,}$/i;
const BANNER = /^-{2,} ?[\p{L}\p{M}][\p{L}\p{M} '’]{1,40}-{2,}/u;
const SIGN_OFF = /^(_{5,}|-{5,}|Sent from my .{1,30}|Get Outlook for .{1,60})?$/;

/**
 * Parts a reply by mail from the earlier mail below it. GitHub's REST API does not say how a comment came, but GitHub
 * leaves its marks in a mail. Without them a header is one that the writer pasted, and the comment is kept whole.
 */
export function splitEmail(lines: Line[]): { own: Line[]; history: Line[] } {
  const own = dropHistory(lines);
  const history = lines.slice(own.length);
  const cameByMail = history.some(({ text }) => GITHUB_ADDRESS.test(text) || GITHUB_FOOTER.test(text));
  return cameByMail ? { own, history } : { own: lines, history: [] };
}

/** The lines of an earlier mail that may be its replier's own: GitHub's footer shows that all above it is quoted. */
export function belowFooter(history: Line[]): Line[] {
  return history.slice(history.findLastIndex(({ text }) => GITHUB_FOOTER.test(text)) + 1);
}

/** It takes a mail client's header, and a reply written between or under the quoted lines is kept whole. */
function dropHistory(lines: Line[]): Line[] {
  if (isAgentComment(joinLines(lines.slice(0, 2)))) return lines;
  const signature = lines.findLastIndex((line) => line.text.trimEnd() === "--");
  const isOwn = (line: Line, index: number): boolean =>
    !isBlank(line) && !isQuoted(line) && (signature < 0 || index < signature);
  const lastOwn = lines.findLastIndex(isOwn);
  const lastQuoted = lines.findLastIndex(isQuoted);
  const lastFooter = lines.findLastIndex((line) => GITHUB_FOOTER.test(line.text));
  const firstQuotedBelow = lines.findIndex((line, index) => index > lastOwn && isQuoted(line));

  const start = lines.findIndex((line, index) => {
    if (index === firstQuotedBelow && lastOwn >= 0) {
      return lastFooter >= index || attributionAt(lines, index, false) !== undefined || startsHeaderBlock(lines, index);
    }
    if (!line.live || isBlank(line)) return false;
    if (startsHeaderBlock(lines, index)) return true;
    const header = attributionAt(lines, index, lastFooter > index);
    if (!header) return false;
    if (lastQuoted > header.end && lastOwn <= header.end) return true;
    const next = lines.slice(header.end + 1, header.end + 4).find((later) => !isBlank(later));
    if (!next || isQuoted(next) || !DATE.test(header.text)) return false;
    return GITHUB_ADDRESS.test(header.text) || (lastFooter > index && ATTRIBUTION.test(header.text));
  });
  if (start < 0) return lines;
  const above = lines.slice(0, start);
  const isFiller = ({ text }: Line): boolean => SIGN_OFF.test(text.trim()) || text.trim().replace(BANNER, "") === "";
  return above.slice(0, above.findLastIndex((line) => !isFiller(line)) + 1);
}

function textsAt(lines: Line[], index: number, count: number): string[] {
  return lines.slice(index, index + count).map(({ text }) =>
    text
      .slice(0, MAX_HEADER_LENGTH + 1)
      .replace(/^[\s>]+/, "")
      .trim(),
  );
}

/** "From:", "Sent:", "Subject:" and their kin, told by their shape: the sender, then a time and what marks a mail. */
function startsHeaderBlock(lines: Line[], index: number): boolean {
  const [first = ""] = textsAt(lines, index, 1);
  if (ORIGINAL_MESSAGE.test(first)) return true;
  if ((FROM.test(first) || BANNER.test(first)) && GITHUB_ADDRESS.test(first)) return true;
  if (!FIELD.test(first) || TIME.test(first)) return false;
  const texts = textsAt(lines, index, MAX_FIELDS);
  const end = texts.findIndex((text) => !FIELD.test(text));
  const below = texts.slice(1, end < 0 ? undefined : end);
  if (!below.some((text) => DATE.test(text))) return false;
  if (GITHUB_ADDRESS.test(first)) return true;
  const isFirstField = !FIELD.test(textsAt(lines, index - 1, 1)[0] ?? "");
  const isMail = below.some((text) => SUBJECT.test(text)) || (BRACKETED_ADDRESS.test(first) && below.length > 2);
  return isFirstField && isMail && below.some((text) => TIME.test(text));
}

/** "On DATE, NAME wrote:" in any language, which clients often wrap over two lines. */
function attributionAt(lines: Line[], index: number, hasFooter: boolean): { text: string; end: number } | undefined {
  const [first = "", second = ""] = textsAt(lines, index, 2);
  const isHeader = (text: string): boolean =>
    text.length <= MAX_HEADER_LENGTH &&
    /[:：]$/.test(text) &&
    (GITHUB_ADDRESS.test(text) ||
      (DATE.test(text) && (hasFooter || ATTRIBUTION.test(text) || BRACKETED_ADDRESS.test(text))));
  if (isHeader(first)) return { text: first, end: index };
  const wrapped = `${first} ${second}`;
  const isWrapped = DATE.test(first) && !(isHeader(second) && DATE.test(second)) && isHeader(wrapped);
  return isWrapped ? { text: wrapped, end: index + 1 } : undefined;
}

import { isBlank, isQuoted, type Line } from "./lines.ts";

const MAX_HEADER_LENGTH = 300;

/** GitHub masks the addresses in a reply, or else the sender shows as its own. */
const GITHUB_ADDRESS = /\*\*\*@\*\*\*|notifications@github\.com/;
const GITHUB_FOOTER = /Reply to this email directly|You are receiving this because/;
const ATTRIBUTION = /^(On|Le|Am|El) .*(wrote|a écrit|schrieb.*|escribió)\s?:$/;
const DATE = /\d:\d\d|\b20\d\d\b/;
const FROM = /^\**(From|De|Von|От)\s?:/;
const ORIGINAL_MESSAGE = /^-{2,} ?(Original Message|Message d'origine|Исходное сообщение) ?-{2,}$/i;
const SIGN_OFF = /^(_{5,}|-{5,}|Sent from my .{1,30}|Get Outlook for .{1,60})?$/;

/**
 * Drops the earlier mail below a reply. It takes a mail client's header to do so, since an argument may well end
 * in a quote, and a reply written between or under the quoted lines is kept whole.
 */
export function dropEmailHistory(lines: Line[]): Line[] {
  const signature = lines.findLastIndex((line) => line.text.trimEnd() === "--");
  const isOwn = (line: Line, index: number): boolean =>
    !isBlank(line) && !isQuoted(line) && (signature < 0 || index < signature);
  const lastOwn = lines.findLastIndex(isOwn);
  const lastQuoted = lines.findLastIndex(isQuoted);
  const lastFooter = lines.findLastIndex((line) => GITHUB_FOOTER.test(line.text));

  const start = lines.findIndex((line, index) => {
    if (!line.live || isBlank(line) || line.text.length > MAX_HEADER_LENGTH) return false;
    const text = line.text.trim();
    if (ORIGINAL_MESSAGE.test(text) || (FROM.test(text) && GITHUB_ADDRESS.test(text))) return true;
    const header = attributionAt(lines, index);
    if (!header) return false;
    if (lastQuoted > header.end && lastOwn <= header.end) return true;
    const next = lines.slice(header.end + 1, header.end + 4).find((later) => !isBlank(later));
    return next !== undefined && !isQuoted(next) && (GITHUB_ADDRESS.test(header.text) || lastFooter > index);
  });
  if (start < 0) return lines;
  const above = lines.slice(0, start);
  return above.slice(0, above.findLastIndex((line) => !SIGN_OFF.test(line.text.trim())) + 1);
}

/** "On DATE, NAME wrote:" in any language, which clients often wrap over two lines. */
function attributionAt(lines: Line[], index: number): { text: string; end: number } | undefined {
  const [first = "", second = ""] = lines.slice(index, index + 2).map((line) => line.text.trim());
  const isHeader = (text: string): boolean =>
    text.length <= MAX_HEADER_LENGTH &&
    text.endsWith(":") &&
    DATE.test(text) &&
    (ATTRIBUTION.test(text) || GITHUB_ADDRESS.test(text));
  if (isHeader(first)) return { text: first, end: index };
  const wrapped = `${first} ${second}`;
  return DATE.test(first) && !isHeader(second) && isHeader(wrapped) ? { text: wrapped, end: index + 1 } : undefined;
}

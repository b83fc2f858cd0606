/**
 * A zero-width space. Set inside a piece of syntax it turns it into text, and unlike a backslash or an entity it
 * is still there when GitHub looks for mentions in the rendered page. Clean text has none, so removing it is lossless.
 */
export const GUARD = "\u200b";

/** Each pattern is empty and matches where a guard belongs. One pass, so no place gets two. */
export function anyOf(...places: RegExp[]): RegExp {
  return new RegExp(places.map((place) => place.source).join("|"), "giu");
}

export const MENTION_OR_NUMBER = anyOf(/(?<=@)(?=\S)/, /(?<=#)(?=\d)/, /(?<=gh\\?-)(?=\d)/);

// A backslash before a letter would be a TeX command, and some of those hide their argument.
export const MATH = anyOf(/(?<!\\)(?=\\*\$)/, /(?<=\\)(?=[a-z])/);

/** Prices are not math: they have no TeX command, and a dollar sign before a digit closes no formula. */
export function mayHoldMath(text: string): boolean {
  const first = text.indexOf("$");
  return first !== -1 && /\$(?!\d)|\\[a-z]/i.test(text.slice(first + 1));
}

const LONGEST_ADDRESS = 400;
const GITHUB_HOST = new RegExp(String.raw`(?<!//redirect\.)git(?=hub\\?\.com(\S{0,${LONGEST_ADDRESS}}))`, "gi");
/** Enterprise Server can have any host name, so there only the path tells. */
const OTHER_HOST_OF_THREAD =
  /(?<=:\/\/(?!(?:www\.|redirect\.)?github\.com\b)[a-z\d])(?=[\w.:-]{1,99}(?:\/[\w.-]{1,100}){2}\/(?:issues|pull|discussions)\/\d)/gi;
const THREAD_OR_UPLOAD = /\/(?:issues|pulls?|discussions)\/[./]*\d|\/user-attachments\//i;

/** Whether a path on github.com leaves a backlink on an issue, or embeds a video. */
export function isLivePath(path: string): boolean {
  const decoded = path
    .replaceAll("\\", "")
    .replace(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return THREAD_OR_UPLOAD.test(decoded);
}

/** Browsers ignore a guard in a host name, so the address still opens. */
export function guardAddresses(text: string): string {
  return text
    .replace(OTHER_HOST_OF_THREAD, GUARD)
    .replace(GITHUB_HOST, (git, path: string) =>
      path.length === LONGEST_ADDRESS || isLivePath(path) ? git + GUARD : git,
    );
}

/** Sends guarded links through the host that GitHub offers for linking with no backlink. */
export function redirectAddresses(guarded: string): string {
  return guarded.replace(/\/\/(?=git\u200bhub)/gi, "//redirect.");
}

/** For a link of the court's own to an issue or a pull request. Enterprise Server has no such host. */
export function withoutBacklink(url: string): string {
  return url.replace(/^https:\/\/(?=github\.com(?:\/[^/]+){2}\/(?:issues|pull)\/\d)/, "$&redirect.");
}

export function removeGuards(guarded: string): string {
  return guarded.replace(/\/\/redirect\.(?=git\u200bhub)/gi, "//").replaceAll(GUARD, "");
}

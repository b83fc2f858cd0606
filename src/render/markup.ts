import { posix } from "node:path";
import { fence } from "../markdown/quote-fence.ts";

/** Whatever is falsy is left out, so a part can be written as `condition && text`. */
export type Part = string | false | undefined;

export function joined(separator: string, ...parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

export function paragraphs(...parts: Part[]): string {
  return joined("\n\n", ...parts);
}

export function sentences(...parts: Part[]): string {
  return joined(" ", ...parts);
}

export function dotted(...parts: Part[]): string {
  return joined(" · ", ...parts);
}

export function bullets(items: Part[]): string {
  return joined("\n", ...items.map((item) => item && `- ${item}`));
}

export function section(title: string, body: Part): string {
  return body ? `**${title}**\n\n${body}` : "";
}

export function fold(summary: string, body: Part): string {
  return body ? `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>` : "";
}

export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Plain `text` when there is nothing on the web to link to. */
export function link(text: string, url: string | undefined): string {
  if (!url || !/^https?:\/\//.test(url)) return text;
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `[${text}](${url.replace(/[ \t\r\n()<>|\\`"]/g, encode)})`;
}

/** The way from a folder of the repository to a file in it, in ASCII that no syntax of links reads as its own. */
export function relativeAddress(folder: string, path: string): string {
  const encoded = posix.relative(`/${folder}`, `/${path}`).split("/").map(encodeURIComponent).join("/");
  return encoded.replace(/[()*']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** For Court's own words only, such as commands. */
export function code(text: string): string {
  return `\`${text}\``;
}

/** A code block that nothing in `text` can close. */
export function codeBlock(language: string, text: string): string {
  return fence(text.trimEnd()).replace("\n", `${language}\n`);
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** With seconds, if it ends a span of less than an hour. */
export function utc(time: number, spanSec = Number.POSITIVE_INFINITY): string {
  return `${dayOf(time)} ${new Date(time).toISOString().slice(11, spanSec < 3_600 ? 19 : 16)} UTC`;
}

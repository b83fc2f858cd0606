import { createHash } from "node:crypto";

const STAMP = /^# Written by `court init`.* \(([\da-f]{12})\)\n/;

/** The fingerprints of what release 75afa44 wrote. Its workflow's is taken without the Action that it names. */
const RELEASED = new Set(["46c04fb16f42", "d006d186f38d", "06b370ac2dff"]);

/** Editors add and remove white space at the ends of lines, and that is no edit. */
function fingerprint(text: string): string {
  const lines = text.trim().split("\n");
  return createHash("sha256")
    .update(lines.map((line) => line.trimEnd()).join("\n"))
    .digest("hex")
    .slice(0, 12);
}

/** Adds a first line by which any later Court can tell whether the file has been edited. */
export function stamped(text: string): string {
  return `# Written by \`court init\`, which upgrades this file unless you edit it (${fingerprint(text)})\n${text}`;
}

export function withoutStamp(text: string): string {
  return text.replace(STAMP, "");
}

/** Whether `court init` wrote this text, so that replacing it loses nothing. `templates` are what it may write today. */
export function isUnedited(text: string, templates: string[]): boolean {
  const own = fingerprint(withoutStamp(text));
  if (own === STAMP.exec(text)?.[1] || templates.some((template) => fingerprint(template) === own)) return true;
  return RELEASED.has(fingerprint(text.replace(/- uses: \S+(?: # PLACEHOLDER.*)?/, "- uses:")));
}

import { createHash } from "node:crypto";
import { diffArrays } from "diff";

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

const KEY = /^\s*(?:[\w-]+:|- cron:|- uses: actions\/[^@]+@)/;
/** Lines that carry a choice made with `--records` or `--run`. */
const CHOSEN = /^\s*(?:[\w-]+: write|run: true)\b/;
const MODEL = /^\s*model: .*'(.+)'/;
/** Lines that decide when Court runs, and on which code. An upgrade may have to change them. */
const STRUCTURAL = /^\s*(?:types|if|ref|group):/;

function mayStandFor(own: string, wanted: string, isUpgrade: boolean): boolean {
  const key = KEY.exec(wanted)?.[0];
  if (!key || !own.startsWith(key) || (isUpgrade && STRUCTURAL.test(wanted))) return false;
  const choice = CHOSEN.exec(wanted)?.[0] ?? MODEL.exec(wanted)?.[1];
  return (
    choice === undefined ||
    own.split(/['"]|\s+#/).some((part) => part.trim().replace(/^model: */, "") === choice.trim())
  );
}

/** `wanted`, with the values that someone has changed in `found`, since those are no missing lines. */
export function withOwnValues(found: string, wanted: string, isUpgrade: boolean): string {
  const parts = diffArrays(found.split("\n"), wanted.split("\n"));
  const lines = parts.flatMap(({ added, removed, value }, index) => {
    if (removed) return [];
    const before = parts[index - 1];
    const replaced = added && before?.removed ? before.value : [];
    return value.map((line) => replaced.find((own) => mayStandFor(own, line, isUpgrade)) ?? line);
  });
  return lines.join("\n");
}

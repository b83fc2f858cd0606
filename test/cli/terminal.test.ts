import { expect, test } from "vitest";
import { forTerminal, jsonForTerminal } from "../../src/cli/terminal/text.ts";

const PIPE = { width: Number.POSITIVE_INFINITY, styled: false };

test("a comment is wrapped to the screen, and a link keeps its text whole", () => {
  const comment = `## Ruling\n\n<!-- court:text text -->\n> Keep it.\n\n- It has no backoff, so it spins ([src/a\\_b.ts:2-3](http://127.0.0.1/a))\n  - **For:** less code`;
  expect(forTerminal(comment, { width: 40, styled: false })).toBe(
    "Ruling\n\nKeep it.\n\n- It has no backoff, so it spins\n  (src/a_b.ts:2-3)\n  - For: less code",
  );
});

test("no control character reaches the terminal, written plainly or as an entity", () => {
  const text = "a\u001b[2J\u009b\u0007\u202eb";
  for (const markdown of [text, `\`${text}\``, `\`\`\`\n${text}\n\`\`\``, "a&#x202e;&#27;&#13;b"]) {
    expect(forTerminal(markdown, PIPE)).not.toMatch(/[^\n\P{C}]/u);
  }
  expect(jsonForTerminal("\u001b\u009b")).toBe('"\\u001b\\u009b"');
});

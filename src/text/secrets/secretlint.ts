import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from "@secretlint/types";
import { MARK } from "./look.ts";

/** The first would let a comment in the text switch the others off. The rest have wider rules in this folder. */
const LEFT_OUT = /-(?:filter-comments|gcp|privatekey|basicauth|database-connection-string)$/;

const found: (readonly [number, number])[] = [];

// The rules are run without @secretlint/core, whose profiler keeps entries for every call until the process ends.
const context: SecretLintRuleContext = {
  sharedOptions: {},
  createTranslator: () => (messageId) => ({ message: "", messageId: String(messageId), data: undefined }),
  report: ({ range }) => void found.push(range),
  ignore: () => {},
};
const scanners = (rules as SecretLintRuleCreator<unknown>[])
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .map((rule) => rule.create(context, { enableIDScanRule: true }));

export function withoutKnownTokens(content: string): string {
  // These rules read no more of a source than this, and report before they return.
  const source = { content, filePath: "text", ext: "" } as SecretLintSourceCode;
  for (const scanner of scanners) void scanner.file?.(source);
  let cleared = "";
  let from = 0;
  for (const [start, end] of found.splice(0).sort((a, b) => a[0] - b[0])) {
    if (start >= from) cleared += content.slice(from, start) + MARK;
    from = Math.max(from, end);
  }
  return cleared + content.slice(from);
}

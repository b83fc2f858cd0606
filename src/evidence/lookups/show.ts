import { z } from "zod";
import type { History, NoCommit } from "../history/history.ts";
import { pullNamedIn } from "../history/message.ts";
import { commitText, SHALLOW } from "../history/wording.ts";
import { type Commit, unlessOutage } from "../ports.ts";
import { issueLine } from "./issues.ts";
import { defineLookup, type Surroundings, Text } from "./lookup.ts";
import { type Result, saying } from "./result.ts";
import { scopeOf } from "./search.ts";

const WHY_NOT: Record<NoCommit, string> = {
  malformed: 'is no sha. "show" takes one that "log" or "blame" gave, and no branch, range or option.',
  unknown: "is no commit of this repository.",
  ambiguous: "is the start of several commits. Give more of the sha.",
  no_ancestor: "is not the pinned commit or one of its ancestors, so it cannot be read.",
};

async function pullLine(around: Surroundings, { sha, message }: Commit): Promise<string | undefined> {
  const pull = around.issueIndex && (await unlessOutage(around, around.issueIndex.pullOf(sha)));
  if (pull) return `From ${await issueLine(pull)}`;
  const number = pullNamedIn(message);
  return number ? `Its subject names pull request #${number}.` : undefined;
}

async function showCommit(around: Surroundings, history: History, sha: string, glob: string): Promise<Result> {
  const commit = await history.find(sha);
  if (typeof commit === "string") {
    const mayBeOlder = history.isShallow && (commit === "unknown" || commit === "no_ancestor");
    return saying(`${JSON.stringify(sha)} ${WHY_NOT[commit]}${mayBeOlder ? ` ${SHALLOW}` : ""}`);
  }
  const [diff, pull] = await Promise.all([history.diff(commit, scopeOf(glob)), pullLine(around, commit)]);
  return (room) => ({ text: commitText(commit, diff, room, pull) });
}

export const show = defineLookup({
  key: "show",
  schema: z.strictObject({ show: Text.trim().transform((sha) => sha.replace(/^commit:/, "")), in: Text.nullish() }),
  example: '{"show": "3f9a2c1"}',
  usage: '{"show": "SHA", "in": "GLOB"}',
  help: `"show": a commit's message and diff. "in" is optional. Cite a commit as commit:3f9a2c1.`,
  needs: ["history"],
  progress: (request) => `reads commit ${request.show}`,
  start: (around) => (request) => showCommit(around, around.history, request.show, request.in ?? ""),
});

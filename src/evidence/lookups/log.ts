import { z } from "zod";
import { leavesRepo } from "../citations/references.ts";
import type { Revision } from "../code/revision.ts";
import { type History, LOG_SECONDS, type Log, MAX_LOGGED } from "../history/history.ts";
import { commitLine, dayOf, SHALLOW, shortSha } from "../history/wording.ts";
import { defineLookup, Text, tidyPath } from "./lookup.ts";
import { listing, type Result, saying, withheldPath } from "./result.ts";

interface Target {
  path: string;
  isFolder: boolean;
}

/** The file or folder that a model means, which need not exist any more, or else why it has no history to read. */
export async function targetOf(revision: Revision, given: string): Promise<Target | string> {
  const path = tidyPath(given);
  const name = JSON.stringify(path);
  if (leavesRepo(path)) return `${name} is outside the repository.`;
  if (path.startsWith("pkg:")) return "An installed package has no history here.";
  if (revision.isWithheld(path)) return withheldPath(path);
  const found = await revision.resolve(path);
  if (!found) {
    const isPath = !/^[-:]|\*|\/\.?\/|\/\.$/.test(path);
    return isPath ? { path, isFolder: false } : `${name} is no path. Give one file or folder, with no option or glob.`;
  }
  if ("candidates" in found) return `Several files end in ${name}. Give more of the path.`;
  return "file" in found ? { path: found.file.path, isFolder: false } : { path: found.folder, isFolder: true };
}

function endOf({ end, reached }: Log, { isShallow }: History): string {
  const back = reached
    ? `It looked back to ${dayOf(reached.madeAt)} (${shortSha(reached.sha)})`
    : "It had listed no commit";
  switch (end) {
    case "full":
      return `These are the newest ${MAX_LOGGED}.`;
    case "slow":
      return `The search was stopped after ${LOG_SECONDS} seconds. ${back}, and says nothing of older commits.`;
    case "lacking":
      return `Older commits could not be read, as happens in a partial clone. ${back}.`;
    case "whole":
      return isShallow ? SHALLOW : "";
  }
}

async function logOf(history: History, revision: Revision, given: string, text?: string): Promise<Result> {
  if (text !== undefined && !history.findsText) {
    return saying('"log" takes no "text" here. Use "blame" on the lines, or "log" on their file.');
  }
  const target = await targetOf(revision, given);
  if (typeof target === "string") return saying(target);
  const log = await history.log({ ...target, text });
  if (log === "withheld") return saying(withheldPath(target.path));
  const did = text === undefined ? "changed" : `added or removed ${JSON.stringify(text)} in`;
  const what = `${did} ${target.path ? JSON.stringify(target.path) : "the repository"}`;
  const end = endOf(log, history);
  if (log.commits.length === 0) return saying(`No commit was found that ${what}. ${end}`.trim());
  const heading = `${end} Commits that ${what}, newest first:`.trim();
  return (room) => ({ text: listing(heading, log.commits.map(commitLine), room, "Ask for this one alone.") });
}

export const log = defineLookup({
  key: "log",
  schema: z.strictObject({ log: Text.trim(), text: Text.regex(/^[^\0]*$/).nullish() }),
  example: '{"log": "src/adr.ts"}',
  usage: '{"log": "PATH"}',
  help: ({ history }) =>
    `"log": the last ${MAX_LOGGED} commits that changed a path, or "" for any.${
      history.findsText ? ' With "text", only those that added or removed that exact text.' : ""
    }`,
  needs: ["revision", "history"],
  progress: ({ log: path, text }) => `reads the history of ${path || "the repository"}${text ? ` for ${text}` : ""}`,
  start:
    ({ history, revision }) =>
    (request) =>
      logOf(history, revision, request.log, request.text || undefined),
});

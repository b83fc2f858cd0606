import { z } from "zod";
import { cleanLine, shorten } from "../../text/clean.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import type { IssueIndex, ListedIssue } from "../ports.ts";
import { defineLookup, Text } from "./lookup.ts";
import { listing, type Result, saying } from "./result.ts";

const MAX_LISTED = 10;
/** GitHub allows 30 requests a minute for searching, and each search takes two. */
const SEARCHES_PER_TURN = 3;
const PLACE = /(?<![\w])-?(repo|org|user|owner):\s*"?([^\s")]*)"?/gi;
/** With an operator, part of a query would not be held to this repository. Both kinds are always searched. */
const SYNTAX = /[()]|\b(?:AND|OR|NOT)\b|-?\b(?:is|type):(?:issue|pr|pull-request)\b/g;

export async function issueLine({ number, isPull, state, title }: ListedIssue): Promise<string> {
  return `#${number} (${isPull ? "pull request" : "issue"}, ${state}) ${shorten(await withoutSecrets(cleanLine(title)), 200)}`;
}

async function searchIssues(index: IssueIndex, ownUrl: string, query: string): Promise<Result> {
  const [elsewhere] = [...query.matchAll(PLACE)].filter(([, , name = ""]) => !index.isNamed(name));
  if (elsewhere) return saying(`Only this repository's issues can be searched. Leave out ${elsewhere[0]}.`);
  const plain = cleanLine(query.replace(PLACE, " ").replace(SYNTAX, " "));
  // A quote mark that is never closed would take in what Court adds to the query.
  const words = plain.split('"').length % 2 === 0 ? plain.replaceAll('"', "") : plain;
  if (!words) return saying('"issues" needs words to search for.');
  const found = await index.search(words, MAX_LISTED);
  if (!found) return saying("GitHub refused this search. Try a few plain words.");
  const doubt = found.isPartial ? " GitHub's search ran out of time, so there may be others." : "";
  // A match in the debate's own issue would tell a blind round what the others have argued.
  const others = found.issues.filter(({ url }) => url !== ownUrl);
  if (others.length === 0) return saying(`No issue or pull request has all of these words.${doubt}`);
  const heading = `${doubt} The best matches, which "read" opens by number:`.trim();
  const lines = await Promise.all(others.slice(0, MAX_LISTED).map(issueLine));
  return (room) => ({ text: listing(heading, lines, room, "") });
}

export const issues = defineLookup({
  key: "issues",
  schema: z.strictObject({ issues: Text }),
  example: '{"issues": "retry timeout"}',
  usage: '{"issues": "WORDS"}',
  help: `"issues": this repository's issues and pull requests that have all of these words.`,
  needs: ["issueIndex", "debateUrl"],
  progress: (request) => `searches the issues for ${request.issues}`,
  start({ issueIndex, debateUrl }) {
    let searches = 0;
    return async (request) => {
      searches += 1;
      if (searches > SEARCHES_PER_TURN) return saying(`A turn searches the issues at most ${SEARCHES_PER_TURN} times.`);
      return searchIssues(issueIndex, debateUrl, request.issues);
    };
  },
});

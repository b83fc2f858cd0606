import { z } from "zod";
import { counted } from "../../text/fitting.ts";
import { formatPlace, type Lines, readPlace } from "../../text/place.ts";
import { isNotebook } from "../code/notebook.ts";
import type { Revision } from "../code/revision.ts";
import type { History } from "../history/history.ts";
import { commitLine } from "../history/wording.ts";
import { targetOf } from "./log.ts";
import { defineLookup, Text } from "./lookup.ts";
import { LineRange } from "./read.ts";
import { listing, type Result, saying } from "./result.ts";

async function blameOf(history: History, revision: Revision, given: string, lines?: Lines): Promise<Result> {
  const target = await targetOf(revision, given);
  if (typeof target === "string") return saying(target);
  const { path } = target;
  const file = revision.tree.file(path);
  if (!file) return saying(`There is no file ${JSON.stringify(path)} at this commit. "log" takes any path.`);
  const { text } = await revision.text(file);
  // A notebook is read as its cells, whose lines are not those of its file.
  if (!text || isNotebook(path)) return saying(`${path} has no lines to blame. "log" gives its commits.`);
  const length = text.split("\n").length;
  const [first, last] = lines ?? [1, length];
  if (first > length) return saying(`${path} has only ${counted(length, "line")}.`);
  const stretches = await history.blame(path, [first, Math.min(last, length)]);
  if (!stretches) return saying(`The history of ${path} is too long or too incomplete to blame. Try "log".`);
  const rows = stretches.map(({ commit, lines: held }) => `${[...new Set(held)].join("-")}: ${commitLine(commit)}`);
  const heading = `The commits that last changed these lines of ${path}:`;
  return (room) => ({ text: listing(heading, rows, room, 'Ask for fewer "lines".') });
}

export const blame = defineLookup({
  key: "blame",
  schema: z.strictObject({ blame: Text.trim(), lines: LineRange.nullish() }).transform((request) => {
    const { path, lines } = readPlace(request.blame);
    return { path, lines: request.lines ?? LineRange.safeParse(lines).data };
  }),
  example: '{"blame": "src/adr.ts", "lines": [10, 20]}',
  usage: '{"blame": "PATH", "lines": [FIRST, LAST]}',
  help: '"blame": the commit that last changed each of these lines.',
  needs: ["revision", "history"],
  progress: ({ path, lines }) => `traces ${formatPlace(path, lines)} to its commits`,
  start:
    ({ history, revision }) =>
    ({ path, lines }) =>
      blameOf(history, revision, path, lines),
});

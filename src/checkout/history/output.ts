// What Court asks git about commits, and how to read the answers. Each option overrules a setting that a user may have.

import { randomUUID } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import type { Commit, FileChange, Stretch } from "../../evidence/ports.ts";

/** No message or file holds it, so it can part one commit from the next. */
const MARK = randomUUID();
const RAW_ENTRY = /[\0\n]*:[^\0]* (?:[RC]\d*\0([^\0]*)|([A-Z])\d*)\0([^\0]*)\0/y;
const STATUSES: Partial<Record<string, string>> = { A: "added", D: "removed" };
const BLAMED = /^([\da-f]{40,64}) \d+ (\d+) (\d+)\n((?:.*\n)*?)filename .*\n/gm;

export const AS_COMMITS = [`--format=${MARK}%H %at %ct %P%x00%B%x00`, "--encoding=UTF-8", "--no-show-signature"];
export const AS_FILES = ["-r", "-z", "--raw", "-M", "--no-ext-diff", "--no-textconv", "--no-color"];

export function literal(path: string): string {
  return `:(top,literal)${path}`;
}

/** The list that `AS_FILES` prints, with the patches that follow it if they were asked for. */
export function changesIn(output: string): FileChange[] {
  const changes: FileChange[] = [];
  let end = 0;
  RAW_ENTRY.lastIndex = 0;
  for (let entry = RAW_ENTRY.exec(output); entry; entry = RAW_ENTRY.exec(output)) {
    const [, previous_filename, letter = "", filename = ""] = entry;
    changes.push({ filename, previous_filename, status: STATUSES[letter] });
    end = RAW_ENTRY.lastIndex;
  }
  let [index, lastTitle] = [-1, ""];
  for (const section of output
    .slice(end)
    .split(/(?:^\0|\n)diff --git /)
    .slice(1)) {
    const title = section.split("\n", 1)[0] ?? "";
    // A file that becomes a link has two patches.
    if (title !== lastTitle) index += 1;
    lastTitle = title;
    const [change, start] = [changes[index], section.indexOf("\n@@ ")];
    if (change && start >= 0) change.patch = section.slice(start + 1).replace(/\n+$/, "");
  }
  return changes;
}

function commitIn(record: string): (Commit & { changes: FileChange[] }) | undefined {
  const [head = "", message, rest] = record.split("\0", 3);
  if (message === undefined || rest === undefined) return undefined;
  const [sha = "", written, made, ...parents] = head.trim().split(" ");
  return {
    sha,
    writtenAt: Number(written) * 1000,
    madeAt: Number(made) * 1000,
    message,
    isMerge: parents.length > 1,
    changes: changesIn(record.slice(head.length + message.length + 2)),
  };
}

/** The commits in output that `AS_COMMITS` shaped. The last is left out if `mayBeCut` says so when the output ends. */
export async function* commitsIn(
  output: AsyncIterable<Buffer>,
  mayBeCut: () => boolean = () => false,
): AsyncGenerator<Commit & { changes: FileChange[] }> {
  const decoder = new StringDecoder();
  let [pending, tail] = ["", ""];
  for await (const chunk of output) {
    // Only what is new is searched, since one commit's patch may come in thousands of pieces.
    const pieces = (tail + decoder.write(chunk)).split(MARK);
    const last = pieces.pop() ?? "";
    for (const piece of pieces) {
      const commit = commitIn(pending + piece);
      pending = "";
      if (commit) yield commit;
    }
    pending += last.slice(0, -MARK.length);
    tail = last.slice(-MARK.length);
  }
  const commit = mayBeCut() ? undefined : commitIn(pending + tail);
  if (commit) yield commit;
}

/** Reads `git blame --incremental`, which describes each commit only the first time. */
export function stretchesIn(output: string): Stretch[] {
  const commits = new Map<string, Commit>();
  return [...output.replace(/[\r\u2028\u2029]/g, " ").matchAll(BLAMED)].map(
    ([, sha = "", first, count, facts = ""]) => {
      const fact = (name: string): string => new RegExp(`^${name} (.*)`, "m").exec(facts)?.[1] ?? "";
      const commit = commits.get(sha) ?? {
        sha,
        writtenAt: Number(fact("author-time")) * 1000,
        madeAt: Number(fact("committer-time")) * 1000,
        message: fact("summary"),
      };
      commits.set(sha, commit);
      return { commit, lines: [Number(first), Number(first) + Number(count) - 1] };
    },
  );
}

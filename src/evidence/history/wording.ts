import { counted, fairShare, linesWithin } from "../../text/fitting.ts";
import { NOTE_ROOM, withheldNote } from "../lookups/result.ts";
import type { Commit, FileChange } from "../ports.ts";
import type { CommitDiff } from "./history.ts";
import { subjectOf } from "./message.ts";

// How commits are put to a model, in a look-up's result and for the judge.

/** Long enough to stay unique among millions of objects. */
const SHORT_SHA = 10;
const NAMES_SHOWN = 40;

export const SHALLOW = "This clone is shallow, so it lacks older commits. `git fetch --unshallow` fetches them.";

export function shortSha(sha: string): string {
  return sha.slice(0, SHORT_SHA);
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function commitLine({ sha, writtenAt, message, isCutOff }: Commit): string {
  const doubt = isCutOff ? " [The shallow clone begins here, so the change may be older.]" : "";
  return `${shortSha(sha)} ${dayOf(writtenAt)} ${subjectOf(message)}${doubt}`;
}

function diffHeading({ isMerge }: Commit, { count, isPartial, withheld, untraced, paths }: CommitDiff): string {
  const inScope = paths.length + withheld + untraced;
  return [
    isPartial ? `At least ${count} files changed, and GitHub lists no more.` : `${counted(count, "file")} changed.`,
    isMerge && "It is a merge, so this is what it brought to its first parent.",
    inScope < count && `"in" matches ${inScope} of them.`,
    withheldNote(withheld).trim(),
    untraced > 0 &&
      `Left out, since they are gone and may be withheld under a later name: ${counted(untraced, "file")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function patchLines({ filename, previous_filename, patch }: FileChange): string[] {
  return [`--- a/${previous_filename ?? filename}`, `+++ b/${filename}`, ...(patch ?? "").split(/\r?\n/)];
}

/** The patches that fit, each cut to a fair share, and then the names of the other files. */
function diffText({ paths, changes }: CommitDiff, room: number): string[] {
  const forPatches = room - NOTE_ROOM - Math.min(room / 4, paths.join(", ").length);
  const patches = changes.slice(0, Math.max(1, Math.floor(forPatches / 600))).map(patchLines);
  const share = fairShare(
    patches.map((lines) => lines.join("\n").length + 1),
    forPatches,
  );
  const shown = patches.map((lines) => {
    if (linesWithin(lines, share).length === lines.length) return lines.join("\n");
    const kept = linesWithin(lines, share - 40);
    return [...kept, `[${counted(lines.length - kept.length, "more line")} not shown.]`].join("\n");
  });
  const patched = new Set(changes.slice(0, patches.length).map(({ filename }) => filename));
  const others = paths.filter((path) => !patched.has(path));
  if (others.length === 0) return shown;
  const named = linesWithin(others.slice(0, NAMES_SHOWN), room - NOTE_ROOM - shown.join("\n").length - NAMES_SHOWN);
  const more = others.length > named.length ? [`${others.length - named.length} more`] : [];
  return [...shown, `[Changed too, with no patch here: ${[...named, ...more].join(", ")}. "in" picks files.]`];
}

/** A commit that `History.find` gave, in about `room` characters. The message comes first, and may take half or more. */
export function commitText(commit: Commit, diff: CommitDiff | undefined, room: number, pull?: string): string {
  const title = [`commit:${shortSha(commit.sha)}, ${dayOf(commit.writtenAt)}`, ...(pull ? [pull] : [])].join("\n");
  const lacking = commit.isCutOff ? SHALLOW : "The files that it changed are not in this partial clone.";
  const heading = diff ? diffHeading(commit, diff) : `Its diff cannot be read. ${lacking}`;
  const left = room - title.length - heading.length;
  const forMessage = Math.max(0, left - NOTE_ROOM - (diff?.paths.length ? Math.floor(left / 4) : 0));
  const isCut = commit.message.length > forMessage;
  const message = isCut ? `${commit.message.slice(0, forMessage)}\n[The message goes on.]` : commit.message;
  return [title, "", message, "", heading, ...(diff ? diffText(diff, left - message.length) : [])].join("\n");
}

import * as fs from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type WholeIssue, wholeIssueSchema } from "../data/rows.ts";
import { hasCode } from "../error-code.ts";
import { readShared, writeShared } from "./shared-file.ts";

const FORMAT = 1;
/** A file is named after the id of its first comment. */
const NAME = /^added-(\d{1,16})\.json$/;
const fileSchema = wholeIssueSchema.extend({ format: z.literal(FORMAT), after: z.int() });

/** The comments that a borrower added to an earlier issue, and the issue as it then stood. */
export interface Addition extends WholeIssue {
  /** The id of the last comment that the borrower had been given, or 0. */
  after: number;
}

export function isAddition(name: string): boolean {
  return NAME.test(name);
}

/** Additions wait in the shared folder until its host has taken them in. */
export class Additions {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Oldest first. */
  all(): Addition[] {
    const ids = fs.readdirSync(this.#folder).flatMap((name) => NAME.exec(name)?.[1] ?? []);
    return ids
      .map(Number)
      .sort((a, b) => a - b)
      .flatMap((id) => this.#read(this.#pathOf(id)) ?? []);
  }

  write(addition: Addition): void {
    writeShared(this.#pathOf(addition.comments[0]?.id), { format: FORMAT, ...addition });
  }

  remove({ comments }: Addition): void {
    fs.rmSync(this.#pathOf(comments[0]?.id), { force: true });
  }

  #read(path: string): Addition | undefined {
    try {
      return readShared(path, fileSchema);
    } catch (error) {
      // The host has just taken it in.
      if (hasCode(error, "ENOENT")) return undefined;
      throw error;
    }
  }

  #pathOf(firstComment = 0): string {
    return join(this.#folder, `added-${firstComment}.json`);
  }
}

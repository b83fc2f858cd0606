import * as fs from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../data/journal.ts";
import { type WholeIssue, wholeIssueSchema } from "../data/rows.ts";
import { hasCode } from "../error-code.ts";

const FORMAT = 1;
/** By the id of its first comment. */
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
    const path = this.#pathOf(addition.comments[0]?.id);
    try {
      fs.writeFileSync(`${path}.tmp`, JSON.stringify({ format: FORMAT, ...addition }), { mode: 0o600, flush: true });
      fs.renameSync(`${path}.tmp`, path);
    } finally {
      fs.rmSync(`${path}.tmp`, { force: true });
    }
  }

  remove({ comments }: Addition): void {
    fs.rmSync(this.#pathOf(comments[0]?.id), { force: true });
  }

  #read(path: string): Addition | undefined {
    try {
      const { data } = fileSchema.safeParse(parseJson(fs.readFileSync(path, "utf8")));
      if (data) return data;
    } catch (error) {
      // The host has just taken it in.
      if (hasCode(error, "ENOENT")) return undefined;
      throw error;
    }
    throw new Error(`${path} is damaged, or from a newer Court. Upgrade Court, or move the file away.`);
  }

  #pathOf(firstComment = 0): string {
    return join(this.#folder, `added-${firstComment}.json`);
  }
}

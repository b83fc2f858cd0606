import * as fs from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { isRunning } from "../data/lock.ts";
import { type WholeIssue, wholeIssueSchema } from "../data/rows.ts";
import { hasCode } from "../error-code.ts";
import { Additions, isAddition } from "./additions.ts";
import { readShared, writeShared } from "./shared-file.ts";

const FORMAT = 1;
const NAME = /^(\d{1,9})\.json$/;
/** The issue and the process that is still writing it. It is all in the name, since a full disk takes no content. */
const HOLD = /^(\d{1,9})\.held-by-(\d{1,9})$/;
const fileSchema = wholeIssueSchema.extend({ format: z.literal(FORMAT) });

/**
 * A folder through which processes share one repository's issues with no lock. Whoever opens an issue first claims its
 * number, with an empty file. A borrower, which works on a copy in memory, keeps the issue in that file as it goes,
 * and holds it until it is done, so that no server carries the same debate on beside it.
 */
export class Handovers {
  readonly additions: Additions;
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.additions = new Additions(folder);
  }

  /** The numbers that have been claimed, lowest first. */
  numbers(): number[] {
    const names = fs.readdirSync(this.#folder).flatMap((name) => NAME.exec(name)?.[1] ?? []);
    return names.map(Number).sort((a, b) => a - b);
  }

  claimAbove(highest: number): number {
    for (let number = Math.max(highest, this.numbers().at(-1) ?? 0) + 1; ; number += 1) {
      try {
        fs.writeFileSync(this.#pathOf(number), "", { flag: "wx" });
        return number;
      } catch (error) {
        if (!hasCode(error, "EEXIST")) throw error;
      }
    }
  }

  /** Returns how to let go. */
  hold(number: number): () => void {
    const path = join(this.#folder, `${number}.held-by-${process.pid}`);
    fs.writeFileSync(path, "");
    return () => fs.rmSync(path, { force: true });
  }

  /** The issues that a living process holds, other than `except`. The hold of one that has died is cleared away. */
  held(except?: number): Set<number> {
    const held = new Set<number>();
    for (const name of fs.readdirSync(this.#folder)) {
      const [, number, pid] = HOLD.exec(name) ?? [];
      if (!number || Number(pid) === except) continue;
      if (isRunning(Number(pid))) held.add(Number(number));
      else fs.rmSync(join(this.#folder, name), { force: true });
    }
    return held;
  }

  /**
   * Marks an issue as a host's for good, unless a borrower holds it. Each side leaves its own sign before it looks for
   * the other's, so they cannot both have the issue.
   */
  take(number: number): boolean {
    if (this.held().has(number)) return false;
    if (this.isTaken(number)) return true;
    fs.writeFileSync(this.#markOf(number), "");
    if (!this.held().has(number)) return true;
    fs.rmSync(this.#markOf(number), { force: true });
    return false;
  }

  /** The host's data file cannot tell this, since it may be kept anywhere. */
  isTaken(number: number): boolean {
    return fs.existsSync(this.#markOf(number));
  }

  /** Undefined for a number that is only claimed. */
  read(number: number): WholeIssue | undefined {
    const ofThisIssue = fileSchema.refine(({ issue }) => issue.number === number);
    return readShared(this.#pathOf(number), ofThisIssue);
  }

  write(whole: WholeIssue): void {
    writeShared(this.#pathOf(whole.issue.number), { format: FORMAT, ...whole });
  }

  /** Returns how to stop. */
  watch(listener: (number: number) => void, onAddition: () => void): () => void {
    const watcher = fs.watch(this.#folder, (_, name) => {
      if (isAddition(name ?? "")) onAddition();
      else if ([NAME, HOLD].some((form) => form.test(name ?? ""))) listener(Number.parseInt(name ?? "", 10));
    });
    watcher.on("error", () => watcher.close());
    return () => watcher.close();
  }

  #markOf(number: number): string {
    return join(this.#folder, `${number}.taken`);
  }

  #pathOf(number: number): string {
    return join(this.#folder, `${number}.json`);
  }
}

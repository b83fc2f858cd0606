import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import PQueue from "p-queue";
import { z } from "zod";
import type { LocalRecords } from "../../clerk/repo/context.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { recordName, renamedFor } from "../../decisions/naming.ts";
import { glanceAt } from "../../decisions/reading/read-record.ts";
import { isSystemError, SetupError } from "../../env/failure.ts";
import { debateName, type Whereabouts } from "../../render/exports/local-links.ts";
import { decisionRecord, recordDate, recordStatus } from "../../render/exports/madr.ts";
import { decisionTitle } from "../../render/exports/madr-title.ts";
import { notesFolder } from "../data-folder.ts";
import type { Git } from "../git.ts";
import { folderToWriteIn, staysIn, textAt, whileLocked } from "./folder.ts";
import { whereaboutsOf } from "./whereabouts.ts";

/** What Court last wrote, so that it can tell whether someone has edited the file since. */
const Note = z.object({ path: z.string(), text: z.string(), title: z.string(), status: z.string() });
type Note = z.infer<typeof Note>;

const FIX = "Set decisions.path in .github/court.yml to a folder of the checkout that you can write to.";
const STATUS_LINE = /(?<=^status: *)\S[^\r\n]*/m;

/** The decision records that `court ask --record` writes in the work tree. */
export class CheckoutRecords implements LocalRecords {
  readonly #git: Git;
  readonly #updates = new PQueue({ concurrency: 1 });

  constructor(git: Git) {
    this.#git = git;
  }

  async whereabouts(debate: IssueDebate): Promise<Whereabouts & { folder: string }> {
    const folder = debate.snapshot.settings.decisionsPath ?? (await folderToWriteIn(this.#git));
    return { ...(await whereaboutsOf(this.#git, debate)), folder };
  }

  /** Named after the records in the work tree, committed or not. Returns the file's path. */
  async write(debate: IssueDebate): Promise<string> {
    const root = this.#git.folder;
    const where = await this.whereabouts(debate);
    const folder = join(root, where.folder);
    if (!staysIn(root, folder))
      throw new SetupError(`${folder} leads out of the checkout, so no record was written. ${FIX}`);
    const text = decisionRecord(debate, where);
    try {
      mkdirSync(folder, { recursive: true });
      return await whileLocked(root, () => {
        const name = recordName(readdirSync(folder), decisionTitle(debate), recordDate(debate));
        writeFileSync(join(folder, name), text, { flag: "wx" });
        this.#keepNote(debate, { path: posix.join(where.folder, name), text });
        return join(folder, name);
      });
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new SetupError(`Cannot write the record in ${folder} (${error.code}). ${FIX}`);
    }
  }

  follow(debate: IssueDebate): Promise<void> {
    return this.#updates.add(() => this.#update(debate));
  }

  /** A file that someone has edited keeps their words, and only its status changes. */
  async #update(debate: IssueDebate): Promise<void> {
    const note = this.#noteOf(debate);
    const status = recordStatus(debate);
    if (!note || note.status === status) return;
    const root = this.#git.folder;
    const where = { ...(await whereaboutsOf(this.#git, debate)), folder: posix.dirname(note.path) };
    const present = textAt(root, note.path);
    if (present === undefined || glanceAt(note.path, present).debateUrl !== debateName(debate)) return;

    if (present.replaceAll("\r\n", "\n") !== note.text) {
      const isOfAnother = status === "accepted" && debate.snapshot.outcome?.state === "overridden";
      const file = join(root, note.path);
      // As bytes, so that whatever encoding it was saved in is kept.
      const marked = readFileSync(file, "latin1").replace(STATUS_LINE, isOfAnother ? "rejected" : status);
      writeFileSync(file, marked, "latin1");
      return this.#keepNote(debate, note);
    }
    const text = decisionRecord(debate, where);
    const renamed = renamedFor(note.path, note.title, decisionTitle(debate));
    const path = existsSync(join(root, renamed)) ? note.path : renamed;
    writeFileSync(join(root, note.path), text);
    renameSync(join(root, note.path), join(root, path));
    this.#keepNote(debate, { path, text });
  }

  #noteFile(debate: IssueDebate): string {
    return join(notesFolder(this.#git.folder), `${debateName(debate)}.json`);
  }

  #noteOf(debate: IssueDebate): Note | undefined {
    const file = this.#noteFile(debate);
    return existsSync(file) ? Note.parse(JSON.parse(readFileSync(file, "utf8"))) : undefined;
  }

  #keepNote(debate: IssueDebate, { path, text }: Pick<Note, "path" | "text">): void {
    const note: Note = { path, text, title: decisionTitle(debate), status: recordStatus(debate) };
    writeFileSync(this.#noteFile(debate), JSON.stringify(note));
  }
}

import type { Anchor } from "../debate/anchors.ts";
import type { FileChange } from "../evidence/ports.ts";
import type { Lines } from "../text/place.ts";
import {
  blockOf,
  type Cited,
  changesText,
  type Edit,
  isDistinctive,
  isTelling,
  locate,
  placesOf,
  rangesOf,
  touchedLines,
} from "./lines.ts";
import { type Patch, readPatch, undo } from "./patch.ts";

/** A file that a change touches, by the name that it had. With no `lines`, it is the file as a whole. */
export interface Touch {
  path: string;
  /** Its name after the change. */
  filename: string;
  /** As they were numbered before the change. */
  lines: Lines[];
}

/** The `plain` lines of files. Undefined for one that is not there, or is no text. */
export interface Sides {
  atBase(path: string): Promise<string[] | undefined>;
  atHead(path: string): Promise<string[] | undefined>;
  /** Told of what could not be checked. */
  note(message: string): void;
}

interface ChangedFile {
  path: string;
  filename: string;
  patch?: Patch;
  /** Every line that the patch shows of the file as it was. */
  shown: Set<string>;
  edit?: Promise<Edit | undefined>;
}

/** A pull request's diff, or that of the work in hand. A file is read only if its patch shows a line that was cited. */
export class Change {
  readonly #files: Map<string, ChangedFile>;
  readonly #names: Set<string>;
  readonly #sides: Sides;

  constructor(changes: FileChange[], sides: Sides) {
    const files = changes.map(({ filename, previous_filename, patch: text }): ChangedFile => {
      const patch = text ? readPatch(text) : undefined;
      const shown = new Set(patch?.hunks.flatMap(({ before }) => before));
      return { path: previous_filename ?? filename, filename, patch, shown };
    });
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#names = new Set(files.flatMap(({ path, filename }) => [path, filename]));
    this.#sides = sides;
  }

  /** Under its old name or its new one. */
  has(path: string): boolean {
    return this.#names.has(path);
  }

  /** The files whose text is changed, and not only indented or given a new name. */
  rewritten(): Touch[] {
    return [...this.#files.values()]
      .filter(({ path, filename, patch }) => (patch ? changesText(patch) : path === filename))
      .map(({ path, filename }) => ({ path, filename, lines: [] }));
  }

  /** Where the change touches cited lines: in their own file or, once they have left that, in another. */
  async touching({ path }: Anchor, cited: Cited): Promise<Touch[]> {
    const block = blockOf(cited);
    const own = this.#files.get(path);
    if (own && !own.patch) return this.#withoutPatch(own, cited);
    const edit = own && block.some((line) => own.shown.has(line)) ? await this.#edit(own) : undefined;
    const ranges = edit ? locate(cited, edit.before) : [];
    if (own && edit && ranges.length > 0) return this.#touch(own, edit, ranges);

    const telling = isDistinctive(block) ? block.filter(isTelling) : [];
    const suspects = [...this.#files.values()].filter(
      (file) => file !== own && telling.some((line) => file.shown.has(line)),
    );
    if (suspects.length === 0) return [];
    // While they are where they were cited, the same text elsewhere is only a copy.
    const home = await this.#sides.atBase(path);
    if (home && locate(cited, home).length > 0) return [];
    for (const file of suspects) {
      const there = await this.#edit(file);
      const found = there ? foundElsewhere(cited, there.before, !home) : [];
      if (there && found.length > 0) return this.#touch(file, there, found);
    }
    return [];
  }

  #touch({ path, filename, patch }: ChangedFile, edit: Edit, ranges: Lines[]): Touch[] {
    const others = [...this.#files.values()].flatMap((other) => (other.patch !== patch && other.patch) || []);
    const lines = rangesOf([...new Set(ranges.flatMap((range) => touchedLines(range, edit, others)))]);
    return lines.length > 0 ? [{ path, filename, lines }] : [];
  }

  /** A file has no patch if it is only renamed, or if the patch is too large to be given. */
  async #withoutPatch({ path, filename }: ChangedFile, cited: Cited): Promise<Touch[]> {
    const after = await this.#sides.atHead(filename);
    if (after && placesOf(blockOf(cited), after).length > 0) return [];
    const before = after ? undefined : await this.#sides.atBase(path);
    const lines = before ? locate(cited, before) : [];
    if (lines.length > 0) return [{ path, filename, lines }];
    if (path === filename) this.#sides.note(`The change to ${path} has no patch, so its cited lines were not checked.`);
    return [];
  }

  #edit(file: ChangedFile): Promise<Edit | undefined> {
    file.edit ??= this.#read(file);
    return file.edit;
  }

  async #read({ filename, patch }: ChangedFile): Promise<Edit | undefined> {
    const isEmptied = patch?.hunks.every(({ after, above }) => after.length === 0 && above === 0);
    const after = isEmptied ? [] : await this.#sides.atHead(filename);
    const before = patch && after && undo(patch, after);
    if (patch && after && before) return { patch, before, after };
    this.#sides.note(`${filename} could not be read, so the lines that are cited in it were not checked.`);
    return undefined;
  }
}

/** In another file the lines must be whole, unless theirs is gone and this one is mostly the same: it was then renamed. */
function foundElsewhere(cited: Cited, file: string[], isHomeGone: boolean): Lines[] {
  const [lines, telling] = [new Set(file), cited.file.filter(isTelling)];
  if (isHomeGone && telling.filter((line) => lines.has(line)).length * 2 > telling.length) return locate(cited, file);
  const whole = placesOf(blockOf(cited), file);
  return whole.length === 1 ? whole : [];
}

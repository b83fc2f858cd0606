import { z } from "zod";
import type { LookupHelp } from "../../debate/evidence.ts";
import { withSlashes } from "../../text/place.ts";
import type { Packages } from "../code/packages.ts";
import type { Revision } from "../code/revision.ts";
import type { History } from "../history/history.ts";
import type { FileChange, IssueIndex } from "../ports.ts";
import type { TurnRuns } from "../runs/turn-runs.ts";
import type { Result } from "./result.ts";

export const MAX_INPUT = 200;
export const Text = z.string().max(MAX_INPUT);

/** What look-ups can reach where a debate is held. What only some places have is optional. */
export interface Surroundings {
  revision: Revision;
  debateUrl: string;
  history?: History;
  packages?: Packages;
  issueIndex?: IssueIndex;
  runs?: TurnRuns;
  /** An issue or pull request with its discussion. Undefined if there is none with this number. */
  issueText?(number: number): Promise<string | undefined>;
  /** The files of the debate's diffs, less those that are withheld. */
  changes?(): Promise<FileChange[]>;
  /** A file that was handed in with the question. Undefined if none has this name. */
  givenText?(path: string): Promise<string | undefined>;
  isOutage(error: unknown): boolean;
}

type Need = keyof Surroundings;
type Having<Needs extends Need> = Surroundings & Required<Pick<Surroundings, Needs>>;

interface Definition<Request, Needs extends Need> extends Omit<LookupHelp, "help"> {
  /** Its line of the prompt, which may depend on what the surroundings have. */
  help: string | ((around: Having<Needs>) => string);
  schema: z.ZodType<Request>;
  /** Its shape with capitalised words for values, for a model that got it wrong. */
  usage: string;
  /** It is offered only where the surroundings have all of these. */
  needs: readonly Needs[];
  /** What a terminal prints after the speaker's name, such as "reads src/a.ts". */
  progress(request: Request): string;
  /** Called once a turn, so that what it returns can count against a turn's limits. */
  start(around: Having<Needs>): (request: Request) => Promise<Result>;
}

/** A request that has been understood. */
export interface ParsedLookup {
  progress: string;
  run(): Promise<Result>;
}

/** Undefined for a request that is not this look-up. */
export type LookupParser = (request: unknown) => ParsedLookup | undefined;

export interface Lookup extends Omit<LookupHelp, "help"> {
  usage: string;
  /** For one turn. Undefined where the look-up cannot work. */
  open(around: Surroundings): { help: string; parse: LookupParser } | undefined;
}

export function defineLookup<Request, Needs extends Need>(definition: Definition<Request, Needs>): Lookup {
  const { schema, needs, progress, start, help, ...words } = definition;
  const isEnough = (around: Surroundings): around is Having<Needs> => needs.every((need) => around[need] !== undefined);
  return {
    ...words,
    open(around) {
      if (!isEnough(around)) return undefined;
      const run = start(around);
      const parse: LookupParser = (request) => {
        const parsed = schema.safeParse(request);
        return parsed.success ? { progress: progress(parsed.data), run: () => run(parsed.data) } : undefined;
      };
      return { help: typeof help === "string" ? help : help(around), parse };
    },
  };
}

/** A path as a model typed it, in the tree's spelling: no slash at either end, and "" for the root. */
export function tidyPath(given: string): string {
  return withSlashes(given).replace(/^\.?\/+|^\.$|\/+$/g, "");
}

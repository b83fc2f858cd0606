import { z } from "zod";

/** Lengths are in UTF-16 units. `input` is the command, the files and their names together. */
export const RUNS = { perTurn: 8, cited: 3, files: 10, input: 4_000, output: 8_000 } as const;

/** What was installed where a run was made, so that whoever repeats it can be told what differs. */
export const RunSetup = z.object({
  /** Versions, by program. */
  toolchains: z.record(z.string(), z.string()),
  /** A digest of the packages' names and versions. */
  packages: z.string(),
});
export type RunSetup = z.infer<typeof RunSetup>;

/** A command that Court ran for a seat, and what came of it. */
export const Run = z.object({
  id: z.string(),
  command: z.string(),
  files: z.record(z.string(), z.string()),
  commit: z.string(),
  /** It ran on the base of the change that the debate is about. */
  onBase: z.boolean().optional(),
  exitCode: z.int(),
  output: z.string(),
  /** The limit that it was stopped at. */
  stopped: z.enum(["time", "memory", "processes", "disk", "output"]).optional(),
  /** The repository's files that its own took the place of. */
  replaced: z.array(z.string()),
  /** The commit's lock file is not the one that the packages were installed from. */
  otherLock: z.boolean().optional(),
  setup: RunSetup,
});
export type Run = z.infer<typeof Run>;

/** All that is kept of a run that its argument does not cite. */
export const UncitedRun = Run.pick({ id: true, exitCode: true });
export type UncitedRun = z.infer<typeof UncitedRun>;

/** A run with each of its long texts changed. `name` is unique within an argument. */
export function mapTexts(run: Run, change: (name: string, text: string) => string): Run {
  const part = (name: string, text: string): string => change(`run.${run.id}.${name}`, text);
  const files = Object.entries(run.files).map(([path, text], index) => [path, part(`file.${index}`, text)]);
  return {
    ...run,
    command: part("command", run.command),
    files: Object.fromEntries(files),
    output: part("output", run.output),
  };
}

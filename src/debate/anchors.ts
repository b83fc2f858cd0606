import { z } from "zod";

/** Lines of a file, as they stood at one commit. */
export const Anchor = z.object({ path: z.string(), commit: z.string(), lines: z.tuple([z.int(), z.int()]) });
export type Anchor = z.infer<typeof Anchor>;

/** A final decision in brief. It is stored with the board, so that a check of a pull request need not read the debate. */
export const DecisionBrief = z.object({
  /** What its record calls the debate, where that is not its address. */
  name: z.string().optional(),
  question: z.string(),
  text: z.string(),
  /** What its reasons cite. */
  anchors: z.array(Anchor),
  runs: z.array(z.string()),
  /** The issue or pull request that it was asked for in, if it was held elsewhere. */
  source: z.int().optional(),
  /** The path that its record was filed under. */
  record: z.string().optional(),
  supersedes: z.int().optional(),
  supersedesRecord: z.string().optional(),
});
export type DecisionBrief = z.infer<typeof DecisionBrief>;

/** Those of the checked or pinned places that are lines of a file. */
export function anchorsAmong(
  places: { kind: string; name: string; commit?: string; lines?: [number, number]; problem?: string }[],
): Anchor[] {
  return places.flatMap(({ kind, name: path, commit, lines, problem }) =>
    kind === "file" && commit && lines && !problem ? { path, commit, lines } : [],
  );
}

export function distinctAnchors(anchors: Anchor[]): Anchor[] {
  return [...new Map(anchors.map((anchor) => [`${anchor.commit} ${anchor.lines} ${anchor.path}`, anchor])).values()];
}

import { type Exhibit, isDiff } from "../../debate/evidence.ts";
import type { FileChange } from "../ports.ts";
import type { Sources } from "../sources.ts";
import type { Surroundings } from "./lookup.ts";

/**
 * Lets look-ups read the exhibits that are no file of the debate's commit: its diffs, and the files given with the
 * question.
 */
export function exhibitLookups(sources: Sources, exhibits: Exhibit[]): Pick<Surroundings, "changes" | "givenText"> {
  const diffs = exhibits.filter((exhibit) => isDiff(exhibit) && !exhibit.problem);
  const given = exhibits.filter((exhibit) => exhibit.given);
  const changes = async (): Promise<FileChange[]> =>
    (await Promise.all(diffs.map((diff) => sources.of(diff)))).flatMap(({ open = [] }) => open);
  const givenText = async (path: string): Promise<string | undefined> => {
    const file = given.find(({ name }) => name === path);
    return file && (await sources.of(file)).text;
  };
  return { changes: diffs.length > 0 ? changes : undefined, givenText: given.length > 0 ? givenText : undefined };
}

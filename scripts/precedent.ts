import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { Archive } from "../src/decisions/archive.ts";
import { isRecordPath } from "../src/decisions/record-paths.ts";
import { table } from "../src/render/markup.ts";
import { decodeText } from "../src/text/decode.ts";

const KINDS = ["direct", "paraphrase", "look-alike"] as const;
const Question = z.object({ q: z.string(), kind: z.enum(KINDS), want: z.string().nullish() });
const Questions = z.array(z.object({ folder: z.string(), questions: z.array(Question) }));

interface Result {
  kind: (typeof KINDS)[number];
  /** The wanted record, or for a look-alike any. */
  onBoard: boolean;
  amongTen: boolean;
}

function measure(folder: string, questions: z.infer<typeof Question>[]): Result[] {
  const archive = new Archive();
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  for (const path of paths.filter(isRecordPath))
    archive.keepRecord(path, path, decodeText(readFileSync(join(folder, path))));
  return questions.map(({ q, kind, want }) => {
    if (kind !== "look-alike" && !paths.includes(want ?? ""))
      throw new Error(`"${q}" wants ${want}, which is not in ${folder}`);
    const lists = (found: { url: string }[]): boolean => found.some(({ url }) => kind === "look-alike" || url === want);
    return { kind, onBoard: lists(archive.related(q, "")), amongTen: lists(archive.candidates(q, "")) };
  });
}

function row(name: string, results: Result[]): string[] {
  const share = (kind: Result["kind"], key: "onBoard" | "amongTen"): string => {
    const all = results.filter((result) => result.kind === kind);
    const hits = all.filter((result) => result[key]).length;
    return all.length > 0 ? `${hits} of ${all.length} (${Math.round((100 * hits) / all.length)}%)` : "";
  };
  return [name, ...KINDS.map((kind) => share(kind, "onBoard")), share("paraphrase", "amongTen")];
}

function report(given: string | undefined): string {
  if (!given) throw new Error("Name a folder that holds questions.json: npm run precedent -- DIR");
  // npm runs a script from the package's root, wherever it was typed.
  const root = resolve(process.env.INIT_CWD ?? ".", given);
  const read = Questions.safeParse(JSON.parse(decodeText(readFileSync(join(root, "questions.json")))));
  if (!read.success)
    throw new Error(`questions.json is not as scripts/README.md describes:\n${z.prettifyError(read.error)}`);
  const measured = read.data.map(({ folder, questions }) => ({
    folder,
    results: measure(join(root, folder), questions),
  }));
  return table(
    ["Folder", "Direct", "Paraphrase", "Look-alike, wrongly", "Paraphrase, among the ten"],
    [
      ...measured.map(({ folder, results }) => row(folder, results)),
      row(
        "all",
        measured.flatMap(({ results }) => results),
      ),
    ],
  );
}

try {
  console.log(report(process.argv[2]));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

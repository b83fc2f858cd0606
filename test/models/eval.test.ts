import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { readSamples } from "../../scripts/eval/samples.ts";
import { mockModel } from "./stage.ts";

function folderOf(samples) {
  const folder = mkdtempSync(join(tmpdir(), "court-eval-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [index, sample] of samples.entries()) writeFileSync(join(folder, `${index}.json`), JSON.stringify(sample));
  return folder;
}

const debate = (aff, neg, labels) => ({
  question: "Tabs?",
  turns: [
    { round: 1, speaker: "aff", text: aff },
    { round: 1, speaker: "neg", text: neg },
  ],
  ...labels,
});

it("scores Court beside a naive pass", async () => {
  // Follows evidence where there is some, and otherwise whoever it reads first.
  const reply = ({ debate: { messages } }, answer) => ({
    ...answer,
    winner: (messages.find(({ text }) => text.includes("evidence")) ?? messages[0]).seat,
  });
  const { env } = await mockModel({ reply });
  const folder = folderOf([
    debate("Yes.", "No, on evidence.", { human_winners: ["Neg", "neg "], weakened: { side: "Aff" } }),
    debate("Yes.", "No.", { human_winners: ["neg"], weakened: { side: "aff" } }),
    debate("Yes, on evidence.", "No.", { human_winners: ["Tie"] }),
  ]);
  const args = ["--import", "tsx", "scripts/eval.ts", folder];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  await expect(stdout).toMatchFileSnapshot("goldens/eval.txt");
  expect(stderr).toContain("] 3/3");
});

it("names a file that is not a debate", () => {
  expect(() => readSamples(folderOf([{ question: "Tabs?", turns: [] }]))).toThrow(/0\.json is not a debate.*2 to 10/s);
});

it("reads files as people save them", () => {
  const folder = folderOf([]);
  const sample = debate("Yes.", "No.", { human_winners: ["AFF"] });
  const text = `\ufeff${JSON.stringify({ ...sample, turns: [...sample.turns, { round: 2, speaker: "Aff", text: "Still." }] })}`;
  writeFileSync(join(folder, "a.JSON"), text);
  writeFileSync(join(folder, "b.json"), text, "utf16le");
  const read = { turns: [{ speaker: "aff" }, { speaker: "neg" }, { speaker: "aff" }], human_winners: ["aff"] };
  expect(readSamples(folder)).toMatchObject([read, read]);
});

it.each([{ human_winners: ["pro"] }, { weakened: { side: "pro" } }])("refuses %j, which names no speaker", (labels) => {
  const folder = folderOf([debate("Yes.", "No.", labels)]);
  expect(() => readSamples(folder)).toThrow('0.json is not a debate: "pro" is none of its speakers (aff, neg)');
});

import { expect, it } from "vitest";
import { launch, run } from "../cli/process.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf, git, writeFiles } from "../support/checkout.ts";
import { FILES, startCitingModel } from "../support/hearing.ts";

it("questions a ruling and has it reconsidered, beside a server and without one", { timeout: 90_000 }, async () => {
  const model = await startCitingModel({ judge: { word: "Replace" } });
  const root = checkoutOf({ "src/retry.ts": FILES["src/retry.ts"] });
  const ask = (...args) => run(["ask", ...args], { cwd: root, env: model.env });
  writeFiles(root, { "src/retry.ts": `${FILES["src/retry.ts"]}// FIRST\n` });
  const status = git(root, "status", "--porcelain");
  expect((await ask("Keep it vs Replace it")).stdout).toMatch(
    /--about 1 "QUESTION"`\s+.*--reconsider 1 "NEW FACT"`\s*$/,
  );

  model.requests.length = 0;
  for (const [args, fix] of [
    [["--about", "7", "Why?"], "no hearing 7"],
    [["--reconsider", "Uploads are long"], "no new fact"],
    [["--reconsider", "7", "Uploads are long"], "no hearing 7"],
  ]) {
    const { stderr, code } = await ask(...args);
    expect([code, stderr.trim()]).toEqual([1, expect.stringMatching(new RegExp(`^.*${fix}.*$`))]);
  }
  expect((await ask("--about", "1", "Why?")).stdout).toContain("It was weighed: Why?");
  expect(model.requests).toHaveLength(1);

  const server = await launch(["local", "--checkout", root], { env: { PORT: "0" } });
  const url = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\D/);
  const { messages } = JSON.parse((await ask("--about", "1", "--json", "And then?")).stdout);
  expect(messages).toMatchObject([{ kind: "answer", question: "And then?" }]);
  expect(model.requests[1].debate.earlier_questions).toEqual([{ question: "Why?", answer: "It was weighed: Why?" }]);

  model.options.judge = { word: "Keep" };
  expect((await ask("--reconsider", "1", "Uploads are long")).stdout).toMatch(/^.*Ruling\s+This changes the earlier/);
  const reader = restClient(() => url);
  await expect.poll(async () => (await reader.get("/debates/1")).superseded_by).toBe("2");
  const kinds = (await reader.get("/debates/1/messages")).messages.map(({ kind }) => kind);
  expect(kinds.slice(-3)).toEqual(["verdict", "answer", "answer"]);
  expect(git(root, "status", "--porcelain")).toBe(status);
});

it("hears a question again with its diff and its files, and replaces the ruling whoever the deciders are", async () => {
  const model = await startCitingModel();
  const root = checkoutOf({ ...FILES, ".github/court.yml": "signoff:\n  deciders: [alice, bob]\n" });
  const court = (...args) => run(args, { cwd: root, env: model.env });
  writeFiles(root, { "README.md": "# Shop CHANGED", "plan.md": "PLANNED" });
  await court("ask", "Keep it vs Replace it", "--diff", "HEAD", "--file", "plan.md");
  const reheard = async (id) => {
    model.requests.length = 0;
    expect((await court("ask", "--reconsider", id, "Uploads are long")).code).toBe(0);
    return model.requests.at(-1).text;
  };
  writeFiles(root, { "plan.md": "" });
  expect(await reheard("1")).toMatch(/\+# Shop CHANGED.*PLANNED/s);
  expect((await court("list")).stdout).toContain("(superseded by 2)");

  git(root, "checkout", "README.md");
  git(root, "clean", "--force", "plan.md");
  expect(await reheard("2")).not.toContain("+# Shop CHANGED");
});

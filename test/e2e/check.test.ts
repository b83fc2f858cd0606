import { expect, it } from "vitest";
import { run } from "../cli/process.ts";
import { checkoutOf, commit, git, withGit, writeFiles } from "../support/checkout.ts";
import { FILES } from "../support/citing.ts";
import { RETRY, withLoop } from "../support/reminders.ts";

const PATH = "docs/adr/0001-retry.md";

it("court check names the decisions that the work in hand touches", async () => {
  const cwd = checkoutOf({ [RETRY]: FILES[RETRY] }, "--initial-branch", "main");
  const link = `https://github.com/acme/shop/blob/${git(cwd, "rev-parse", "HEAD")}/${RETRY}#L2-L3`;
  commit(cwd, { [PATH]: `# Keep \u001b[31mthe loop\n\n## Decision\n\nIt is [short](${link}).\n` });
  git(cwd, "switch", "--quiet", "--create", "work");
  const check = (...args) => run(["check", ...args], { cwd, env: { PATH: withGit() } });

  commit(cwd, { [RETRY]: `// Retries.\n${FILES[RETRY]}` });
  expect(await check()).toMatchObject({ code: 0, stdout: "The change since main touches no standing decision.\n" });

  writeFiles(cwd, { [RETRY]: withLoop("job.run();") });
  const [text, json, unknown] = await Promise.all([check("HEAD"), check("--json"), check("nowhere")]);
  expect(text).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining(`Touched: ${RETRY}:4\n`) });
  expect(text.stdout).not.toContain("\u001b");
  expect(JSON.parse(json.stdout)).toEqual({
    decisions: [{ title: expect.stringContaining("the loop"), path: PATH, touched: [RETRY] }],
  });
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('"nowhere" is no branch') });
});

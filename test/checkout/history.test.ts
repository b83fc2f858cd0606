import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { workspacePorts } from "../../src/action/workspace.ts";
import { Git } from "../../src/checkout/git.ts";
import { checkoutPorts } from "../../src/checkout/ports.ts";
import { messageText } from "../../src/evidence/history/message.ts";
import { tempFolder } from "../cli/process.ts";
import { checkoutOf, git, writeFiles } from "../support/checkout.ts";
import { seatAt } from "../support/evidence.ts";
import { startGitHub } from "../support/github.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const TOKEN = `ghp_${"Zq81xKw3Lm".repeat(3)}Vb72Ns`;
const RETRY = "export function retry(job) {\n  for (const n of [1, 2, 3]) {\n    job.run(n);\n  }\n}\n";

function save(folder, message, files = {}) {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--date", "2024-03-05T12:00:00Z", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}

function move(folder, from, to) {
  writeFiles(folder, { [to]: "" });
  git(folder, "mv", "--force", from, to);
  return save(folder, `Move ${from.split("/")[0]}`);
}

const seatIn = async (folder, options = {}) =>
  seatAt(await startGitHub(), { place: checkoutPorts(new Git(folder)), ...options });
const shasIn = (result) => result.match(/^[\da-f]{10}/gm) ?? [];
const short = (...shas) => shas.map((sha) => sha.slice(0, 10));

function shop() {
  const folder = checkoutOf({ "lib/retry.js": RETRY, "README.md": "# Shop\n" });
  const first = git(folder, "rev-parse", "HEAD");
  const why = save(
    folder,
    "Wait between tries (#41)\n\nThe bank bans a quick client.\n\nSigned-off-by: Ann Lee <ann@shop.example>",
    {
      "lib/retry.js": RETRY.replace("    job", "    sleep(250);\n    job"),
      "README.md": "# Shop\n\nIt waits.\n",
    },
  );
  const moved = move(folder, "lib/retry.js", "src/re try.js");
  return { folder, first, why, moved };
}

describe("in a checkout", () => {
  it("finds why a line is there, through a rename, whatever the user's settings", async () => {
    const { folder, first, why, moved } = shop();
    const settings = {
      "color.ui": "always",
      "diff.noprefix": "true",
      "log.showSignature": "true",
      "blame.ignoreRevsFile": "none",
    };
    for (const setting of Object.entries(settings)) git(folder, "config", ...setting);
    const { lookUp } = await seatIn(folder);

    expect(shasIn(await lookUp({ log: "src/re try.js" }))).toEqual(short(moved, why, first));
    expect(shasIn(await lookUp({ log: "src" }))).toEqual(short(moved));
    expect(shasIn(await lookUp({ log: "" }))).toEqual(short(moved, why, first));
    for (const path of ["", "re try.js"])
      expect(shasIn(await lookUp({ log: path, text: "sleep(" }))).toEqual(short(why));
    expect((await lookUp({ blame: "src/re try.js", lines: [2, 90] })).split("\n").slice(1)).toEqual([
      expect.stringMatching(`^2: ${short(first)} `),
      `3: ${short(why)} 2024-03-05 Wait between tries (#41)`,
      expect.stringMatching(`^4-6: ${short(first)} `),
    ]);
    const shown = await lookUp({ show: why.slice(0, 7), in: "lib" });
    expect(shown).toMatch(/pull request #41[\s\S]*The bank bans[\s\S]*"in" matches 1[\s\S]*\n\+ {4}sleep\(250\);/);
    expect(shown).not.toMatch(/Ann|shop\.example|It waits/);
    expect(await lookUp({ show: first })).toContain("+# Shop");
  });

  it("checks a cited commit and its quotation, and gives the judge its message and diff", async () => {
    const { folder, why } = shop();
    const { check, forJudge } = await seatIn(folder);
    const name = `commit:${why.slice(0, 7)}`;
    const text = `"The bank bans a quick client" (${name}). ${name} says "sleep(250)". ${name} says "it is safe". See commit:0123abc.`;
    const checks = await check(text);
    expect(checks.map(({ cited, result }) => [cited, result])).toEqual([
      [name, "verified"],
      [name, "verified"],
      [name, "not_found"],
      ["commit:0123abc", "not_found"],
    ]);
    expect(checks[0].url).toMatch(`/acme/shop/commit/${why}`);
    expect(await forJudge(text, checks)).toMatchObject([
      { cited: name, text: expect.stringMatching(/bank bans[\s\S]*\+ +sleep/) },
    ]);

    const without = await seatIn(folder, { history: false });
    expect(without.help).not.toMatch(/"(log|blame|show)"/);
    expect(await without.lookUp({ show: why })).toContain("This is no look-up");
    expect(await without.check(name)).toMatchObject([{ result: "unchecked" }]);
    expect(await without.forJudge(text, checks)).toEqual([]);
  });

  it("follows a model's link to an old file only where the history would show that file", async () => {
    const folder = checkoutOf({ "docs/plan.md": "Buy Acme\n", "docs/old.md": "Be kind\n" });
    const first = git(folder, "rev-parse", "HEAD");
    move(folder, "docs/plan.md", "private/plan.md");
    const results = async (options) => {
      const { check, debate } = await seatIn(folder, options);
      const link = (name) => debate.url.replace("issues/99", `blob/${first}/docs/${name}.md#L1`);
      return (await check(`See ${link("plan")} first. Then see ${link("old")} too.`)).map(({ result }) => result);
    };
    expect(await results()).toEqual(["unchecked", "verified"]);
    expect(await results({ history: false })).toEqual(["unchecked", "unchecked"]);
  });

  it("withholds a file under its earlier names, and matches no text in it or in a secret", async () => {
    const folder = checkoutOf({ "README.md": "# Shop\n" });
    const files = { "docs/plan.md": "Buy Acme\n", "notes.txt": "Sell Acme\n", ".env": "A=Acme\n" };
    const added = save(folder, `Add ${TOKEN}`, { ...files, "ci.js": `const token = "${TOKEN}";\n` });
    move(folder, "docs/plan.md", "docs/draft.md");
    const hidden = move(folder, "docs/draft.md", "private/plan.md");
    move(folder, "notes.txt", "private/notes.txt");
    git(folder, "rm", "private/notes.txt");
    const reused = save(folder, "Begin again", { "docs/plan.md": "A public plan\n" });
    const { lookUp, check } = await seatIn(folder);

    const shown = await lookUp({ show: added });
    expect(shown).toMatch(/Add \[secret\][\s\S]*excluded: 3 files[\s\S]*\+const token = "\[secret\]"/);
    expect(shown + (await lookUp({ show: hidden }))).not.toMatch(/Acme|plan|draft|notes|ghp_/);
    expect(await lookUp({ show: reused })).toContain("+A public plan");
    for (const text of ["Acme", TOKEN.slice(0, 12)]) expect(await lookUp({ log: "", text })).toMatch(/^No commit/);
    expect(shasIn(await lookUp({ log: "", text: "const token" }))).toEqual(short(added));
    for (const log of ["private/plan.md", "docs/draft.md", ".env"])
      expect(await lookUp({ log })).toContain("is withheld");
    expect(await lookUp({ blame: ".env" })).toContain("is withheld");
    expect((await check(`commit:${added} says "Buy Acme"`))[0].result).toBe("not_found");
  });

  it("withholds an excluded folder whole under its earlier names, and a file that changed as it moved", async () => {
    const folder = checkoutOf({ "README.md": "# Shop\n" });
    const first = save(folder, "Begin", {
      "old/deep/gone.txt": "Acme is gone\n",
      "old/prices.txt": "Acme pays 5\n",
      "lib/terms.txt": "Acme's terms\n",
      "lib/cart.js": "an open cart\n",
      "lib/dead.js": "open dead code\n",
    });
    git(folder, "rm", "old/deep/gone.txt", "lib/dead.js");
    const deleted = save(folder, "Tidy");
    git(folder, "mv", "old", "hidden");
    const renamed = save(folder, "Rename");
    git(folder, "mv", "hidden", "private");
    git(folder, "mv", "lib/terms.txt", "private");
    const moved = save(folder, "Hide", {
      "private/prices.txt": `Acme pays 5\n${"Others pay more\n".repeat(20)}`,
      "private/terms.txt": "Rewritten\n",
    });
    git(folder, "mv", "lib", "src");
    const reused = save(folder, "Begin again", { "old/news.txt": "open news\n" });
    const { lookUp } = await seatIn(folder);

    for (const show of [first, deleted, renamed, moved]) expect(await lookUp({ show })).not.toMatch(/Acme|\.txt/);
    expect(await lookUp({ show: first })).toMatch(/excluded: 3 files[\s\S]*\+an open cart[\s\S]*\+open dead code/);
    expect(await lookUp({ show: reused })).toContain("+open news");
    expect(await lookUp({ log: "", text: "Acme" })).toMatch(/^No commit/);
    expect(shasIn(await lookUp({ log: "", text: "open news" }))).toEqual(short(reused));
    expect(await lookUp({ log: "old/deep/gone.txt" })).toContain("is withheld");
  });

  it("says why it refuses another branch's commit, an option or a path outside", async () => {
    const { folder } = shop();
    git(folder, "switch", "--quiet", "--create", "beef");
    const other = save(folder, "Unreleased", { "new.js": "x" });
    git(folder, "switch", "--quiet", "trunk");
    const { lookUp, check } = await seatIn(folder);
    const output = join(folder, "written");
    for (const [request, why] of [
      [{ show: other }, "is not the pinned commit or one of its ancestors"],
      [{ show: "beef" }, "is no commit"],
      [{ show: `--output=${output}` }, "is no sha"],
      [{ show: "HEAD~1" }, "is no sha"],
      [{ log: "--all" }, "is no path"],
      [{ log: ":(exclude)x" }, "is no path"],
      [{ log: "../x" }, "outside the repository"],
      [{ log: "new.js" }, "No commit was found"],
      [{ log: "", text: `--output=${output}` }, "No commit was found"],
      [{ blame: "src" }, "There is no file"],
      [{ blame: "README.md", lines: [9, 10] }, "has only 3 lines"],
    ]) {
      expect(await lookUp(request)).toContain(why);
    }
    expect(existsSync(output)).toBe(false);
    expect(await check(`commit:${other}`)).toMatchObject([{ result: "not_found" }]);
  });

  it("asks for more of a sha that two commits begin with", async () => {
    const folder = checkoutOf({ a: "a" });
    const head = `tree ${git(folder, "rev-parse", "HEAD^{tree}")}\nauthor a <a> 1 +0000\ncommitter a <a> 1 +0000\n\n`;
    const prefix = git(folder, "rev-parse", "HEAD").slice(0, 4);
    const shaOf = (text) => createHash("sha1").update(`commit ${text.length}\0${text}`).digest("hex");
    let n = 0;
    while (!shaOf(head + n).startsWith(prefix)) n += 1;
    writeFiles(folder, { twin: head + n });
    git(folder, "hash-object", "-w", "-t", "commit", "twin");
    expect(await (await seatIn(folder)).lookUp({ show: prefix })).toContain("Give more of the sha");
  });

  it("shows what a merge of thousands of files brought, within its room", async () => {
    const folder = checkoutOf({ a: "a" });
    git(folder, "switch", "--quiet", "--create", "big");
    save(folder, "Generate", Object.fromEntries(Array.from({ length: 2_000 }, (_, n) => [`gen/f${n}.js`, "x\n"])));
    git(folder, "switch", "--quiet", "trunk");
    git(folder, "merge", "--quiet", "--no-ff", "--message", "Merge pull request #7 from ann/big", "big");
    const { lookUp } = await seatIn(folder);
    const shown = await lookUp({ show: "HEAD" }, 3_000);
    expect(shown).toMatch(/#7\n\n2000 files changed\. It is a merge[\s\S]*\d{4} more\. "in" picks files/);
    expect(shown.length).toBeLessThan(3_000);
    expect(await lookUp({ show: "HEAD", in: "f1999.js" })).toContain("+++ b/gen/f1999.js");
  });

  it("says where a shallow clone's history ends, and blames nothing on its first commit", async () => {
    const { folder, why, moved } = shop();
    const clone = tempFolder();
    git(clone, "clone", "--quiet", "--depth", "1", `file://${folder}`, ".");
    const { lookUp, check } = await seatIn(clone);
    expect(await lookUp({ log: "", text: "sleep" })).toMatch(/clone is shallow[\s\S]*the change may be older/);
    expect(await lookUp({ blame: "README.md" })).toContain("the change may be older");
    for (const show of [why, moved]) expect(await lookUp({ show })).toContain("git fetch --unshallow");
    expect(await check(`commit:${why}`)).toMatchObject([{ result: "unchecked" }]);
  });

  it("goes on in a partial clone, which lacks old versions of files", async () => {
    const { folder, why } = shop();
    git(folder, "config", "uploadpack.allowFilter", "true");
    const clone = tempFolder();
    git(clone, "clone", "--quiet", "--filter=blob:none", `file://${folder}`, ".");
    git(clone, "remote", "set-url", "origin", join(clone, "gone"));
    const checkout = new Git(clone);
    const { lookUp } = await seatIn(clone, { place: checkoutPorts(checkout) });
    expect(await lookUp({ log: "", text: "sleep" })).toContain("Older commits could not be read");
    expect(await lookUp({ blame: "README.md" })).toContain('Try "log"');
    expect(await lookUp({ show: why })).toMatch(/The bank bans[\s\S]*partial clone/);
    expect(checkout.failure).toBeUndefined();
  });

  it("stops a slow log, and says how far back it looked", async () => {
    const { folder, why, moved } = shop();
    const { lookUp } = await seatIn(folder);
    const [slow, real] = [tempFolder(), execFileSync("which", ["git"], { encoding: "utf8" }).trim()];
    const hung = join(slow, "hung");
    // The search answers for two commits, and then for no more.
    const search = `head -2 | "${real}" "$@"; touch "${hung}"; exec sleep 5`;
    writeFileSync(join(slow, "git"), `#!/bin/sh\ncase "$*" in *--stdin*) ${search};; esac\nexec "${real}" "$@"\n`);
    chmodSync(join(slow, "git"), 0o755);
    vi.stubEnv("PATH", `${slow}:${process.env.PATH}`);
    const clock = new AbortController();
    vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(clock.signal);
    const result = lookUp({ log: "", text: "never written" });
    await vi.waitUntil(() => existsSync(hung), { timeout: 4_000 });
    await new Promise(setImmediate);
    clock.abort();
    expect(await result).toMatch(
      new RegExp(`stopped after 10 seconds\\. It looked back to [\\d-]+ \\(${short(moved)}\\)`),
    );
    expect(await result).not.toContain(short(why)[0]);
  });
});

describe("in the Action", () => {
  async function seatWith(workspace, head, variables = {}) {
    const github = await startGitHub();
    github.intercept(/git\/ref/, () => Response.json({ object: { sha: head } }));
    github.intercept(/git\/trees/, () => Response.json({ tree: [{ path: "a", type: "blob", sha: head }] }));
    return seatAt(github, { place: workspacePorts({ GITHUB_WORKSPACE: workspace, ...variables }) });
  }

  it("reads history from a whole checkout, up to GitHub's head, and packages only with runs", async () => {
    const { folder, first, why } = shop();
    const { lookUp, help } = await seatWith(folder, why);
    expect(shasIn(await lookUp({ log: "" }))).toEqual(short(why, first));
    expect([help.includes('"text"'), help.includes("pkg:")]).toEqual([true, false]);
    expect((await seatWith(folder, why, { INPUT_RUN: "true" })).help).toContain("pkg:");
  });

  it("asks GitHub when the checkout is shallow, lacks the commit or is not there", async () => {
    const { folder, moved } = shop();
    const shallow = tempFolder();
    git(shallow, "clone", "--quiet", "--depth", "1", `file://${folder}`, ".");
    for (const workspace of [shallow, checkoutOf({ b: "b" }), tempFolder()]) {
      const { help } = await seatWith(workspace, moved);
      expect([help.includes('"log"'), help.includes('"text"')]).toEqual([true, false]);
    }
  });
});

it.each([
  ["Fix\r\n\r\nCo-authored-by: Ann <ann@x.example>\r\nFixes: #3", "Fix\n\nFixes: #3"],
  [
    "Fix\n\n* Part\n\n    Signed-off-by: Ann\nReviewed-By: Bob\nCc: bob\nHelper: Bob Ray <b@x.example>",
    "Fix\n\n* Part",
  ],
  [
    "cc: fix flags\n\nAsk ann@x.example why. Caused by: lodash@4.17.21",
    "cc: fix flags\n\nAsk [address] why. Caused by: lodash@4.17.21",
  ],
  ["Fix\n\nCaused by: java.io.IOException", "Fix\n\nCaused by: java.io.IOException"],
  ["Merge pull request #7 from ann/fix\n\nFix it", "Merge pull request #7\n\nFix it"],
  ["Merge branch 'main' of github.com:ann/shop into x", "Merge branch 'main' into x"],
])("a message does not say who wrote it: %j", async (message, text) => {
  expect(await messageText(message)).toBe(text);
});

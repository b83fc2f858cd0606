import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { CheckoutRecords } from "../../src/checkout/records/records.ts";
import { checkoutOf, commit, git, writeFiles } from "../support/checkout.ts";
import { LOCAL, OWNER, ruledHearing } from "../support/decided.ts";

const NAME = "keep-binding-localhost-to-both-addresses.md";
const OVERRIDE = { text: "Bind only to IPv4", reason: "It is simpler." };

function setUp() {
  const root = checkoutOf({ "lib/server.js": "bind()\n" });
  const scene = ruledHearing({ home: LOCAL, commit: git(root, "rev-parse", "HEAD") });
  const local = () => ({ ...scene.debate, url: `${LOCAL}/issues/12` });
  return { root, scene, local, records: new CheckoutRecords(new Git(root)) };
}

describe("a record in the work tree", () => {
  it.each([
    ["UTF-8", "docs/architecture\n"],
    ["UTF-8 with a mark", "\ufeffdocs/architecture\r\n"],
    ["UTF-16, as PowerShell saves it", Buffer.from("\ufeffdocs\\architecture\r\n", "utf16le")],
  ])("goes where an .adr-dir in %s says", async (_, adrDir) => {
    const { root, local, records } = setUp();
    writeFiles(root, { ".adr-dir": adrDir, "docs/architecture/0010-a.md": "# A" });
    expect(relative(root, await records.write(local()))).toBe(`docs/architecture/0011-${NAME}`);
  });

  it("has permalinks while origin on GitHub has the commit", async () => {
    const { root, local, records } = setUp();
    const head = git(root, "rev-parse", "HEAD");
    const written = async () => readFileSync(await records.write(local()), "utf8");
    git(root, "remote", "add", "origin", "git@github.com:acme/shop.git");
    expect(await written()).toContain(`(../../lib/server.js#L73-L84) at \`commit:${head.slice(0, 12)}\``);
    git(root, "update-ref", "refs/remotes/origin/trunk", commit(root));
    expect(await written()).toContain(`(https://github.com/acme/shop/blob/${head}/lib/server.js#L73-L84)`);
    git(root, "remote", "set-url", "origin", "git@bitbucket.org:acme/shop.git");
    expect(await written()).not.toContain("https://");
  });

  it.each([
    ["confirm", {}, `0001-${NAME}`],
    ["override", OVERRIDE, "0001-bind-only-to-ipv4.md"],
  ])("follows a later %s", async (move, details, name) => {
    const { root, scene, local, records } = setUp();
    await records.write(local());
    scene.do(OWNER, move, details);
    await records.follow(local());
    expect(readdirSync(join(root, "docs/decisions"))).toEqual([name]);
    expect(readFileSync(join(root, "docs/decisions", name), "utf8")).toMatch(
      /^---\nstatus: accepted\n.*\ndecision-makers: \["maintainer"\]/,
    );
  });

  it.each([
    ["confirm", {}, "accepted"],
    ["override", OVERRIDE, "rejected"],
  ])("keeps someone's edits through a later %s", async (move, details, status) => {
    const { scene, local, records } = setUp();
    const path = await records.write(local());
    appendFileSync(path, "\nMy own nöte.\n");
    const edited = readFileSync(path, "utf8");
    scene.do(OWNER, move, details);
    await records.follow(local());
    expect(readFileSync(path, "utf8")).toBe(edited.replace("proposed", status));
  });
});

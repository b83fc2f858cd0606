import { describe, expect, it } from "vitest";
import { findFolder } from "../../src/decisions/find-folder.ts";

const RECORD = "# Use tabs\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use tabs.\n";
const CHAPTER = "# Getting started\n\nInstall it.\n";
const find = (files) => findFolder({ paths: Object.keys(files), read: async (path) => files[path] });
const series = (folder, text, ...names) => Object.fromEntries(names.map((name) => [`${folder}/${name}.md`, text]));

describe("a repository's own folder of records", () => {
  it.each([
    "docs/architecture",
    "docs/architecture\r\n",
    "./docs/architecture/\n",
    "docs\\architecture \r\n",
    '\n# Ours\n"docs/architecture"\n',
  ])("is the one that .adr-dir names as %j", async (named) => {
    expect(await find({ ".adr-dir": named, "doc/adr/0001-a.md": RECORD })).toBe("docs/architecture");
  });

  it.each(["", "../other", "docs/../..", "/etc", "C:\\adr", ".git/hooks"])("is not %j", async (named) => {
    expect(await find({ ".adr-dir": named, "doc/adr/0001-a.md": RECORD })).toBe("doc/adr");
  });

  it.each([
    ["docs/architecture", series("docs/architecture", RECORD, "0001-a", "0002-b")],
    ["design", series("design", RECORD, "2025-01-10-a", "2025-02-01-b")],
    ["rfcs", series("rfcs", "# A\n\nStatus: accepted\n\n## Motivation\n\nSlow.", "001-a/README", "002-b/README")],
    ["docs/adr", series("docs/adr", CHAPTER, "accepted/0001-a", "rejected/0002-b")],
    [undefined, series("docs/decisions", RECORD, "README", "0000-template")],
    [undefined, series("test/fixtures/adr", RECORD, "0001-a", "0002-b")],
    [undefined, series("notes", RECORD, "0001-a")],
  ])("is %s, beside a longer guide and a blog", async (folder, files) => {
    const guide = series("docs/guide", CHAPTER, "01-start", "02-use", "03-deploy");
    const blog = series("_posts", "---\nstatus: draft\n---\n# News", "2025-01-01-a", "2025-01-02-b", "2025-01-03-c");
    expect(await find({ ...guide, ...blog, ...files })).toBe(folder);
  });
});

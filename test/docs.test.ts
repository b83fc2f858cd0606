import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const docs = readdirSync(new URL("docs/", ROOT)).map((name) => `docs/${name}`);
const METHODS = ["bench/README.md", "scripts/README.md", "test/simulation/README.md"];

test("the README links to every page", () => {
  expect(docs.filter((path) => !read("README.md").includes(path))).toEqual([]);
});

test("every link, and every file that a page names, exists", () => {
  const missing = ["README.md", "CONTRIBUTING.md", ...METHODS, ...docs.filter((path) => path.endsWith(".md"))].flatMap(
    (page) => {
      const prose = read(page).replace(/^```[\s\S]*?^```/gm, "");
      const links = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
        ([, path]) => new URL(path, new URL(page, ROOT)),
      );
      // The page on exhibits names files of an imagined repo.
      const named = page === "docs/evidence.md" ? [] : [...prose.matchAll(/`((?:src|test|bench)\/[\w./-]+)`/g)];
      const targets = [...links, ...named.map(([, path]) => new URL(path, ROOT))];
      return targets.filter((target) => !existsSync(target)).map((target) => `${page}: ${target.pathname}`);
    },
  );
  expect(missing).toEqual([]);
});

import fc from "fast-check";
import type { Element, Nodes } from "hast";
import { raw } from "hast-util-raw";
import { describe, expect, it } from "vitest";
import { renderMarkdown } from "../../src/local-github/page/markdown.ts";
import { first, octokits, repo, status } from "../support/clients.ts";
import { shop, startGitHub } from "../support/github.ts";

const pageUrl = "http://localhost:3000";

async function startPage() {
  const files = { "docs/a.md": "---\nstatus: accepted\n---\n# Title", "b.txt": "<b>\n" };
  const github = await startGitHub({ pageUrl, repos: [shop({ files })] });
  const get = (path: string) => github.local.page(new Request(pageUrl + path));
  const post = (path: string, form: Record<string, string>, headers: Record<string, string> = { origin: pageUrl }) =>
    github.local.page(
      new Request(`${pageUrl}/acme/shop${path}`, { method: "POST", headers, body: new URLSearchParams(form) }),
    );
  return { ...octokits(github), get, post, read: async (path: string) => (await get(path)).text() };
}

describe("Markdown", () => {
  it.each([
    ["<!-- court:1 x -->\na\r\nb", "\n<p>a<br>\nb</p>"],
    ["<details><summary>s</summary><sub>x</sub></details>", "<details><summary>s</summary><sub>x</sub></details>"],
    ["@you `@you` @\u200byou a@b", '<p><span class="user-mention">@you</span> <code>@you</code> @\u200byou a@b</p>'],
    ["&#64;you", '<p><span class="user-mention">@you</span></p>'],
    ["see #2 `#3`", '<p>see <a class="issue-link" href="/o/r/issues/2">#2</a> <code>#3</code></p>'],
    ["> [!TIP]\n> x", '<blockquote class="alert tip"><p class="alert-title">tip</p>\n<p>\nx</p>\n</blockquote>'],
    ['<span class="label" style="color:red">x</span>', "<p><span>x</span></p>"],
  ])("renders %j", (source, html) => {
    expect(renderMarkdown(source, "o/r")).toBe(html);
  });

  it("makes no alert of a nested quote", () => {
    expect(renderMarkdown("> > [!NOTE]\n> > x", "o/r")).not.toContain("alert");
  });

  it("shows the source of what is nested too deeply to render", () => {
    expect(renderMarkdown("<b>".repeat(20_000), "o/r")).toMatch(/^<pre>&#x3C;b>/);
  });
});

it("lets no comment put script or an event handler on the page", async () => {
  const { you, read } = await startPage();
  await you.issues.create({ ...repo, title: "<script>x</script>", labels: ['"><img src=x onerror=x>'] });
  const { data } = await you.issues.createComment({ ...first, body: "x" });
  const tags = "script svg math style iframe form textarea noscript template table td li div a img details button";
  const tag = fc.constantFrom(...tags.split(" "), "article", "main", "base", "meta", "object");
  const attribute = fc.constantFrom(
    ...["", "onerror=x()", 'ontoggle="x()" open', 'href="javascript:x()"', 'href=" jav&#9;ascript:x()"'],
    ...['src="data:text/html,x"', 'title="</noscript><img src onerror=x()>"', 'style="x:y"', "id=thread"],
  );
  const piece = fc.oneof(
    fc.tuple(tag, attribute).map(([name, rest]) => `<${name} ${rest}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom("[a](javascript:x())", "![a](JaVaScRiPt:x())", "<javascript:x()>", "[^1]", "[^1]: x", "@a", "#1"),
    fc.constantFrom("<!--", "-->", "<![CDATA[", "\n", "\n\n", "```", "`", '"', "<", "> [!NOTE]\n> ", "|a|\n|-|\n|"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const elements = (node: Nodes): Element[] => [
    ...(node.type === "element" ? [node] : []),
    ...("children" in node ? node.children.flatMap(elements) : []),
  ];
  // What a browser would build from the whole page, reduced to the parts that could act.
  const activeParts = async () =>
    elements(raw({ type: "raw", value: await read("/acme/shop/issues/1") })).flatMap(({ tagName, properties }) => [
      ...(/^(script|svg|math|style|iframe|form|textarea|button|base|meta|object|article)$/.test(tagName)
        ? [tagName]
        : []),
      ...Object.keys(properties).filter((name) => /^(on|style$)/i.test(name)),
      ...[properties.href, properties.src].filter((url) => /^(javascript|data):/i.test(`${url}`.replace(/\s/g, ""))),
      ...(properties.id === "thread" ? ["#thread"] : []),
    ]);
  const ours = await activeParts();
  expect(ours.filter((part) => /^(script|on)/.test(`${part}`))).toEqual(["script"]);

  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25, size: "max" }), async (pieces) => {
      await you.issues.updateComment({ ...repo, comment_id: data.id, body: `${pieces.join("")}.` });
      expect(await activeParts()).toEqual(ours);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe("forms", () => {
  it("opens a debate with the settings that its kind has, and keeps the form when one is wrong", async () => {
    const { you, post } = await startPage();
    const form = { title: "Which?", debate: "on", mode: "hybrid", rounds: "2", turnTime: "90m" };
    const refused = await post("/issues/new", { ...form, rounds: "11" });
    expect(await refused.text()).toMatch(/1 to 10 rounds.*value="hybrid" selected.*value="90m"/s);
    expect(await status(post("/issues/new", { ...form, turnTime: "1h\n/court exit" }))).toBe(422);
    for (const kind of ["roundtable", "duel"]) await post("/issues/new", { ...form, kind });
    expect((await you.issues.listForRepo(repo)).data.map(({ body }) => body).sort()).toEqual([
      "/court open duel turn_timeout=90m",
      "/court open roundtable mode=hybrid rounds=2 turn_timeout=90m",
    ]);
  });

  it("opens a debate, comments with CRLF and closes, as the chosen user", async () => {
    const { you, post, read } = await startPage();
    const opened = await post("/issues/new", { as: "stranger", title: "Which?", debate: "on" });
    expect(opened.headers.get("location")).toBe("/acme/shop/issues/1");
    await post("/issues/1", { as: "teammate", body: "a\nb", intent: "close" });

    const { data } = await you.issues.get(first);
    expect(data).toMatchObject({ user: { login: "stranger" }, labels: [{ name: "court" }], state: "closed" });
    expect((await you.issues.listComments(first)).data).toMatchObject([
      { body: "a\r\nb", user: { login: "teammate" } },
    ]);
    expect(await read("/")).toContain("Which?");
    expect(await read("/?state=open")).not.toContain("Which?");
  });

  it("gives a refused draft back and posts none of it", async () => {
    const { you, post } = await startPage();
    await you.issues.create({ ...repo, title: "t" });
    const response = await post("/issues/1", { as: "stranger", body: "my words", intent: "close" });
    expect(response.status).toBe(403);
    expect(await response.text()).toMatch(/Must have write access.*my words<\/textarea>/s);
    expect((await you.issues.get(first)).data).toMatchObject({ comments: 0, state: "open" });
  });

  it("lets nobody change another's comment, and keeps nobody new whose post was refused", async () => {
    const { you, post, read } = await startPage();
    await you.issues.create({ ...repo, title: "t" });
    const { data } = await you.issues.createComment({ ...first, body: "mine" });
    expect(await status(post(`/issues/comments/${data.id}/delete`, { as: "teammate", intent: "delete" }))).toBe(403);
    expect(await status(post("/issues/1", { as: "", login: "dana", body: " " }))).toBe(422);
    expect(await read("/acme/shop/issues/1")).not.toContain("dana");
    expect((await you.issues.listComments(first)).data).toMatchObject([{ body: "mine" }]);
  });

  it.each<Record<string, string>>([
    { origin: "https://other.example" },
    { origin: "http://localhost:4000" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
    { host: "other.example" },
  ])("refuses a post with %j", async (headers) => {
    const { you, post } = await startPage();
    expect(await status(post("/issues/new", { title: "t" }, headers))).toBe(403);
    expect((await you.issues.listForRepo(repo)).data).toEqual([]);
  });
});

it("prefills a new issue and shows files", async () => {
  const { read } = await startPage();
  expect(await read("/acme/shop/issues/new?title=a%22b&body=c")).toMatch(/value="a&quot;b".*\nc<\/textarea>/s);
  expect(await read("/acme/shop/blob/main/docs/a.md")).toContain("<pre>status: accepted</pre><h1>Title</h1>");
  expect(await read("/acme/shop/blob/main/b.txt")).toContain('<span id="L1">&lt;b&gt;');
  expect(await read("/acme/shop/tree/main/docs")).toContain('href="/acme/shop/blob/main/docs/a.md"');
});

it("leaves the bridge's paths alone, and allows only its own script", async () => {
  const { get } = await startPage();
  for (const path of ["/api", "/api/debates", "/mcp", "/r/acme/shop/api", "/healthz", "/openapi.json", "/skill.md"]) {
    expect(await status(get(path))).toBe(404);
  }
  expect((await get("/")).headers.get("content-security-policy")).toContain("default-src 'none'; script-src 'self';");
});

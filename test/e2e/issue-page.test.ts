import { afterAll, expect, it } from "vitest";
import { first, octokits, repo } from "../support/clients.ts";
import { shop, startGitHub } from "../support/github.ts";
import { launchBrowser } from "./browser.ts";

const browser = await launchBrowser();
afterAll(() => browser.close());

it("lets a person open an issue and reply while it updates around them", async () => {
  const github = await startGitHub();
  const { you } = octokits(github);
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(github.local.url);
  await page.getByText("New debate").click();
  await page.fill("input[name=title]", "Queue or cron?");
  await page.fill("textarea[name=body]", "<details><summary>More</summary>old</details>");
  await page.getByRole("button", { name: "Create" }).click();
  await page.locator("summary").click();
  await page.fill("textarea[name=body]", "half\ntyped");
  expect(await page.locator(".label").allTextContents()).toEqual(["court"]);

  await you.issues.update({ ...first, body: "<details><summary>More</summary>fresh</details>" });
  await you.issues.createComment({ ...first, body: `live ${"wide".repeat(100)}` });
  await page.locator("article.comment", { hasText: "live wide" }).waitFor();
  expect(await page.getByText("fresh").evaluate((details) => details.hasAttribute("open"))).toBe(true);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

  await page.selectOption("select[name=as]", "teammate");
  await page.getByRole("button", { name: "Comment" }).click();
  await page.locator("article.comment", { hasText: "typed" }).waitFor();
  expect((await you.issues.listComments(first)).data[1]).toMatchObject({
    body: "half\r\ntyped",
    user: { login: "teammate" },
  });
  expect(await page.inputValue("textarea[name=body]")).toBe("");
  expect(await page.inputValue("select[name=as]")).toBe("teammate");

  await page.getByRole("button", { name: "Close issue" }).click();
  await page.getByRole("button", { name: "Reopen issue" }).click();
  await page.locator(".state.open").waitFor();
  expect(requests.filter((url) => url.includes("mermaid"))).toEqual([]);
});

it("draws diagrams with no network, and keeps the source of a broken one", async () => {
  const github = await startGitHub();
  const { you } = octokits(github);
  const fence = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\``;
  const body = `<details><summary>Map</summary>\n\n${fence("flowchart LR\n  Queue --> Cron")}\n\n</details>`;
  const { data } = await you.issues.create({ ...repo, title: "t", body });
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(data.html_url);
  await page.getByText("Map").click();
  await page.locator(".diagram svg", { hasText: "Cron" }).waitFor();
  await you.issues.createComment({ ...first, body: fence("flowchart ???") });
  await page.locator("[data-diagram=failed]", { hasText: "???" }).waitFor();
  expect(requests.filter((url) => !url.startsWith(github.local.url))).toEqual([]);
});

it("merges a pull request and shows the file on main", async () => {
  const github = await startGitHub();
  const { you } = octokits(github);
  const { sha } = (await you.repos.getCommit({ ...repo, ref: "main" })).data;
  await you.git.createRef({ ...repo, ref: "refs/heads/record", sha });
  const file = { path: "decision.md", content: btoa("# Use a queue\n"), branch: "record", message: "m" };
  await you.repos.createOrUpdateFileContents({ ...repo, ...file });
  const { data } = await you.pulls.create({ ...repo, title: "Record", head: "record", base: "main" });
  const page = await browser.newPage();
  await page.goto(data.html_url);
  await page.getByRole("button", { name: "Merge pull request" }).click();
  await page.locator(".state.merged").waitFor();
  await page.goto(`${github.local.url}/acme/shop/blob/main/decision.md`);
  expect(await page.locator(".markdown h1").textContent()).toBe("Use a queue");
});

it("lets people edit and delete what they wrote, and nothing else", async () => {
  const github = await startGitHub();
  const { html_url } = await github.call("pro", "POST", "/issues", { title: "Old title", body: "Old text" });
  for (const login of ["pro", "con"]) await github.call(login, "POST", "/issues/1/comments", { body: `By ${login}` });
  const page = await browser.newPage();
  await page.goto(html_url);
  const link = (name) => page.getByRole("link", { name, exact: true });
  expect(await link("Edit").count()).toBe(0);

  await page.getByLabel("Act as").selectOption("con");
  await link("Edit").click();
  await page.getByLabel("Comment").fill(" ");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("alert").getByText("cannot be blank").waitFor();
  await page.getByLabel("Comment").fill("Second thoughts");
  await page.getByRole("button", { name: "Save" }).click();
  await page.locator(".comment:target", { hasText: /edited.*Second thoughts/s }).waitFor();

  await page.getByLabel("Act as").selectOption("pro");
  await link("Delete").click();
  await page.getByRole("button", { name: "Delete comment" }).click();
  await link("Edit").click();
  await page.getByLabel("Title").fill("New title");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("heading", { name: "New title" }).waitFor();
  expect(await github.issue(1)).toMatchObject({ title: "New title", body: "Old text" });
  expect(await github.comments(1)).toMatchObject([{ body: "Second thoughts", user: { login: "con" } }]);
});

it.each([
  ["notes.md#L120-L122", [120, 121, 122]],
  ["notes.md?plain=1#L7", [7]],
  ["code.ts#L299-L400", [299, 300]],
])("opens a citation of %s at its lines, highlighted", async (place, numbers) => {
  const text = Array.from({ length: 300 }, (_, index) => `line ${index + 1}\n`).join("");
  const github = await startGitHub({ repos: [shop({ files: { "notes.md": text, "code.ts": text } })] });
  const body = `[the lines](${github.repoUrl}/blob/main/${place})`;
  const { html_url } = await github.call("pro", "POST", "/issues", { title: "t", body });
  const page = await browser.newPage();
  await page.goto(html_url);
  await page.getByText("the lines").click();
  await page.locator(".cited").first().waitFor();
  const highlighted = await page
    .locator(".lines > span")
    .evaluateAll((lines) =>
      lines
        .filter((line) => getComputedStyle(line).backgroundColor !== "rgba(0, 0, 0, 0)")
        .map((line) => [
          line.textContent,
          line.getBoundingClientRect().top >= 0 && line.getBoundingClientRect().bottom <= innerHeight,
        ]),
    );
  expect(highlighted).toEqual(numbers.map((number) => [`line ${number}\n`, true]));
  await page.goBack();
  expect(page.url()).toBe(html_url);
});

it.each([0, 30])("keeps the reply box where it is below %i comments, and a reader's place too", async (earlier) => {
  const github = await startGitHub();
  const { html_url } = await github.call("pro", "POST", "/issues", { title: "t" });
  const comment = (body) => github.call("con", "POST", "/issues/1/comments", { body });
  for (let count = 0; count < earlier; count += 1) await comment("Earlier");
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  await page.goto(html_url);
  const box = page.getByLabel("Add a comment");
  await box.fill("half");
  const { y } = await box.boundingBox();

  await comment(`${"Long.\n\n".repeat(40)}\`\`\`mermaid\nflowchart TD\n  A --> B --> C\n\`\`\``);
  await page.locator(".diagram svg").waitFor();
  expect(Math.abs((await box.boundingBox()).y - y)).toBeLessThan(2);
  await page.keyboard.type(" typed");
  await page.keyboard.press("Control+Enter");
  await page.locator("article.comment", { hasText: "half typed" }).waitFor();
  expect(Math.abs((await box.boundingBox()).y - y)).toBeLessThan(2);

  await page.evaluate("scrollTo(0, 100)");
  await comment("Latest");
  await page.getByText("Latest").waitFor();
  expect(await page.evaluate("scrollY")).toBe(100);
});

it("keeps Edit and Delete inside a comment's header at 390 px", async () => {
  const github = await startGitHub();
  const { html_url } = await github.call("pro", "POST", "/issues", { title: "t" });
  await github.call("teammate", "POST", "/issues/1/comments", { body: "Postgres is safer, and we run it already." });
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  await page.goto(html_url);
  await page.getByLabel("Act as").selectOption("teammate");
  const header = page.locator("article.comment > header").last();
  const [outer, inner] = [await header.boundingBox(), await header.locator(".own").boundingBox()];
  expect(inner.y + inner.height).toBeLessThanOrEqual(outer.y + outer.height);
});

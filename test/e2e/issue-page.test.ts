import { afterAll, expect, it } from "vitest";
import { first, octokits, repo } from "../support/clients.ts";
import { startGitHub } from "../support/github.ts";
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
  await page.getByText("More").click();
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

import { expect, test } from "vitest";
import { openLocalPage, say } from "./local-page.ts";

const labelsOn = (page) => page.locator("span.label").allTextContents();

test("a newcomer reads the sample hearing, follows a citation, and confirms it", async () => {
  const { page } = await openLocalPage({ sample: true });
  await page.getByRole("link", { name: /scripted sample/ }).click();
  const board = page.locator("article.comment").first();
  await board.getByRole("heading", { name: /Proposed decision/ }).waitFor();
  expect(await board.innerText()).toMatch(/Move warehouse calls[\s\S]*Options/);
  expect(await page.locator("body").innerText()).not.toContain("court:3");

  await board.getByRole("link", { name: "Read the ruling" }).click();
  const verdict = page.locator("article.comment").last();
  expect(await verdict.innerText()).toContain("Only a shared transaction");
  expect(await page.locator("body").innerText()).not.toMatch(/❌|❔|\[…\]|left out/);
  await verdict.getByRole("link", { name: "src/checkout.js:11-13" }).click();
  expect(await page.locator("#L11").innerText()).toContain("The order is committed");

  await page.goBack();
  await page.fill("textarea[name=body]", "/court confirm");
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await page.locator('a[href$="/pull/2"]').first().click();
  await page.getByText("docs/decisions/0003-").first().waitFor();
});

test("a person opens a debate on the page, argues, and confirms the verdict", async () => {
  const { page } = await openLocalPage({ sample: false });
  await page.getByRole("link", { name: "New issue" }).click();
  await page.fill("input[name=title]", "Tabs or spaces?");
  await page.getByRole("button", { name: "Create" }).click();

  await say(page, "maintainer", "/court open mode=hybrid rounds=1\n/court join Tabs", "takes a seat");
  await say(page, "visitor", "/court join Spaces", "enough seats");
  await say(page, "maintainer", "/court start", "it is your turn");
  await say(page, "maintainer", "Readers choose their own width.", "argument recorded");
  await say(page, "visitor", "That convinces me.\n/court support maintainer", "the last word is yours");
  await say(page, "maintainer", "/court confirm", /confirmed/i);

  await expect.poll(() => labelsOn(page), { timeout: 20_000 }).toContain("court:confirmed");
  expect(await page.locator("article.comment").nth(2).innerText()).toMatch(/confirmed[\s\S]*Tabs/i);
});

test.each([
  [
    "a duel",
    "/court duel Keep the queue in Redis vs Move it to Postgres pace=auto",
    ["Who", "Main argument", "Concession", "Risk"],
  ],
  ["a vote", "/court open mode=hybrid rounds=1\n/court seat architect\n/court seat pragmatist\n/court start", []],
])("the map and the ruling's table of %s can be read at 390 px", async (_, commands, columns) => {
  const { page } = await openLocalPage({ withModel: true, viewport: { width: 390, height: 844 } });
  await page.getByRole("link", { name: "New issue" }).click();
  await page.getByLabel("Title").fill("Where should the queue live?");
  await page.getByLabel("Add a description").fill(commands);
  await page.getByRole("button", { name: "Create" }).click();
  const verdict = page.locator("article.comment", { has: page.locator(".diagram svg") }).last();
  const map = await verdict.locator(".diagram svg").evaluate((svg) => {
    const { width } = svg.getBoundingClientRect();
    const fontSize = Number.parseFloat(getComputedStyle(svg.querySelector("text")).fontSize);
    return { letters: (fontSize * width) / svg.viewBox.baseVal.width, hidden: width - svg.parentElement.clientWidth };
  });
  expect(map.letters).toBeGreaterThanOrEqual(11);
  expect(map.hidden).toBeLessThanOrEqual(0);

  const cells = await verdict
    .locator("table", { hasText: "Main argument" })
    .locator("tbody tr:first-child td")
    .evaluateAll((all) => all.map((cell) => [getComputedStyle(cell, "::before").content, cell.clientWidth > 300]));
  expect(cells).toEqual(columns.map((name) => [`"${name}"`, true]));
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
});

async function newDebate(page, kind, options = undefined) {
  await page.getByRole("link", { name: "New debate" }).click();
  await page.getByLabel("Title").fill("Which package manager?");
  await page.getByLabel("Add a description").fill("We still support Node 20.");
  await page.getByRole("radio", { name: kind }).check();
  if (options) await page.getByLabel(/^Options/).fill(options);
  await page.getByRole("button", { name: "Create" }).click();
}

test.each([
  [/^Hearing/, undefined, ["Keep it", "Replace it"]],
  [/^Hearing/, 'yarn vs "pnpm 9" vs npm', ["yarn", "pnpm 9", "npm"]],
  [/^Duel of models/, "yarn vs pnpm", ["yarn", "pnpm"]],
])("New debate starts a %s with the options %s", async (kind, options, argued) => {
  const { page, model } = await openLocalPage({ withModel: true });
  await newDebate(page, kind, options);
  for (const option of argued) await page.getByText(`argues for ${option}.`).first().waitFor();
  expect(model.requests[0].debate.question).toBe("Which package manager?");
  expect(model.requests[0].text).toContain("We still support Node 20.");
});

test("New debate says what a duel of models lacks, and opens a duel of people with no model", async () => {
  const { page } = await openLocalPage();
  await newDebate(page, /^Duel of models/, "yarn");
  await page.getByRole("alert").getByText("needs two options").waitFor();
  await page.getByRole("radio", { name: /^Duel People/ }).check();
  await page.getByRole("button", { name: "Create" }).click();
  await page.getByText("Open for seats").waitFor();
  expect(await page.locator("#thread").innerText()).toMatch(/We still support Node 20[\s\S]*Proponent/);
});

test("someone new has the access that they were given, after a restart too", async () => {
  const { page, restart } = await openLocalPage();
  await newDebate(page, /^Roundtable/);
  await page.getByText("Open for seats").waitFor();
  const beNew = async (login, writes) => {
    await page.getByLabel("Act as").selectOption({ label: "someone new…" });
    await page.getByLabel("Login").fill(login);
    await page.getByLabel("Write access").setChecked(writes);
  };
  await beNew("Dana", true);
  await say(page, undefined, "/court join Yarn", "takes a seat");
  await beNew("@erin", false);
  await say(page, undefined, "/court join Pnpm", "enough seats");
  expect(await page.getByLabel("Act as").inputValue()).toBe("erin");
  for (const [login, problem] of [
    ["dana", "Dana exists, with write access"],
    ["no one", "letters, digits and hyphens"],
  ]) {
    await beNew(login, false);
    await page.getByLabel("Add a comment").fill("Hello");
    await page.getByRole("button", { name: "Comment", exact: true }).click();
    await page.getByRole("alert").getByText(problem).waitFor();
  }

  await restart();
  await page.reload();
  await say(page, "erin", "/court start", "Only the debate's owner or a maintainer");
  await say(page, "Dana", "/court start", "it is your turn");
});

test("closing an issue asks first while its debate is running, and only then", async () => {
  const { page } = await openLocalPage();
  await newDebate(page, /^Roundtable/);
  await page.getByText("Open for seats").waitFor();
  await page.getByLabel("Add a comment").fill("Never mind.");
  await page.getByRole("button", { name: "Close issue" }).click();
  await page.getByText("Keep debating").click();
  expect(await page.getByText("A debate is running").count()).toBe(0);
  await page.reload();
  expect(await page.locator(".state").textContent()).toBe("open");
  expect(await page.locator("article.comment", { hasText: "Never mind." }).count()).toBe(0);

  await page.getByRole("button", { name: "Close issue" }).click();
  await page.getByRole("button", { name: "End the debate and close" }).click();
  await page.getByText("The issue was closed, so the debate ended").first().waitFor();
  expect(await page.locator("article.comment", { hasText: "Never mind." }).count()).toBe(1);
  await expect.poll(() => labelsOn(page), { timeout: 20_000 }).toContain("court:concluded");
  await page.getByRole("button", { name: "Reopen issue" }).click();
  await page.getByRole("button", { name: "Close issue" }).click();
  await page.locator(".state.closed").waitFor();
});

test("a draft survives a reload and a server that is down, and is sent once", async () => {
  const { page, restart } = await openLocalPage();
  await page.getByRole("link", { name: "New debate" }).click();
  await page.getByLabel("Title").fill("Tabs or spaces?");
  await page.getByRole("radio", { name: /^Duel People/ }).check();
  await page.reload();
  await page.getByRole("button", { name: "Create" }).click();
  await page.getByText("Proponent").first().waitFor();

  const box = page.getByLabel("Add a comment");
  const send = page.getByRole("button", { name: "Comment", exact: true });
  await page.getByLabel("Act as").selectOption("visitor");
  await box.fill("Long\nthought");
  await page.reload();
  await restart(async () => {
    await send.click();
    await page.getByRole("alert").getByText("Your text is kept").waitFor();
    expect(await box.inputValue()).toBe("Long\nthought");
    await page.getByText("Reconnecting").waitFor();
  });
  await page.reload();
  await send.dblclick();
  await page.locator("article.comment", { hasText: /visitor.*thought/s }).waitFor();
  await page.reload();
  expect(await page.locator("article.comment", { hasText: "thought" }).count()).toBe(1);
  expect(await box.inputValue()).toBe("");
});

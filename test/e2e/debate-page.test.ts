import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readEnvironment } from "../../src/cli/env/environment.ts";
import { welcome } from "../../src/cli/sample/welcome.ts";
import { startLocal } from "../../src/server/local.ts";
import { launchBrowser } from "./browser.ts";

async function openPage({ sample }) {
  const options = { data: mkdtempSync(join(tmpdir(), "court-page-")), sample };
  const server = await startLocal(readEnvironment({ PORT: "0" }), options);
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    await server.stop();
    rmSync(options.data, { recursive: true });
  });
  await welcome(server, options, () => {});
  const page = await browser.newPage();
  await page.goto(server.url);
  return page;
}

const labelsOn = (page) => page.locator("span.label").allTextContents();

test("a newcomer reads the sample debate, decision first, with its map drawn", async () => {
  const page = await openPage({ sample: true });
  await page.getByRole("link", { name: /scripted sample/ }).click();
  const board = page.locator("article.comment").first();
  await board.getByRole("heading", { name: /Proposed decision/ }).waitFor();
  expect(await board.innerText()).toMatch(/Move warehouse calls[\s\S]*Seat 1/);
  expect(await page.locator("body").innerText()).not.toContain("court:2");

  await board.getByRole("link", { name: "Read the verdict" }).click();
  const verdict = page.locator("article.comment").last();
  expect(await verdict.innerText()).toContain("Only a shared transaction");
  await verdict.locator("summary").last().click();
  await verdict.locator(".diagram svg").waitFor();
  expect(await verdict.locator(".diagram svg").textContent()).toContain("Operations agent");
});

test("a person opens a debate on the page, argues, and confirms the verdict", async () => {
  const page = await openPage({ sample: false });
  await page.getByRole("link", { name: "New issue" }).click();
  await page.fill("input[name=title]", "Tabs or spaces?");
  await page.getByRole("button", { name: "Create" }).click();

  const say = async (login, text, answer) => {
    await page.selectOption("select[name=as]", login);
    await page.fill("textarea[name=body]", text);
    await page.getByRole("button", { name: "Comment", exact: true }).click();
    await page.locator("article.comment").last().getByText(answer).first().waitFor();
  };
  await say("maintainer", "/court open mode=hybrid rounds=1\n/court join Tabs", "takes a seat");
  await say("visitor", "/court join Spaces", "enough seats");
  await say("maintainer", "/court start", "it is your turn");
  await say("maintainer", "Readers choose their own width.", "argument recorded");
  await say("visitor", "That convinces me.\n/court support maintainer", "the last word is yours");
  await say("maintainer", "/court confirm", /confirmed/i);

  await expect.poll(() => labelsOn(page), { timeout: 20_000 }).toContain("court:confirmed");
  expect(await page.locator("article.comment").nth(2).innerText()).toMatch(/confirmed[\s\S]*Tabs/i);
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { SAMPLE } from "../../src/cli/sample/play.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { startLocal } from "../../src/server/local.ts";
import { startMockModel } from "../support/mock-model.ts";
import { launchBrowser } from "./browser.ts";

/** `court local`, and a browser on its first page. */
export async function openLocalPage({ sample = false, withModel = false, ...display } = {}) {
  const options = { data: mkdtempSync(join(tmpdir(), "court-page-")), sample: sample ? SAMPLE : undefined };
  const model = withModel ? await startMockModel() : undefined;
  const start = (PORT) => startLocal(readEnvironment({ PORT, ...model?.env }), options);
  let server = await start("0");
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    await server.stop();
    await model?.close();
    rmSync(options.data, { recursive: true });
  });
  const page = await browser.newPage(display);
  await page.goto(server.url);
  const restart = async (whileDown = async () => {}) => {
    await server.stop();
    await whileDown();
    server = await start(new URL(server.url).port);
  };
  return { page, model, restart };
}

/** Comments, as `login` if one is given, and waits for Court's answer. */
export async function say(page, login, text, answer) {
  if (login) await page.getByLabel("Act as").selectOption(login);
  await page.getByLabel("Add a comment").fill(text);
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await page.locator("article.comment").last().getByText(answer).first().waitFor();
}

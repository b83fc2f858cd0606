import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the Chromium found on PATH, headless. The caller closes it. */
export function launchBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("These tests need chromium on PATH. On Debian: apt-get install chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

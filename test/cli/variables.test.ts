import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { setUpNetwork } from "../../src/env/network.ts";
import { readEnvFile } from "../../src/env/variables.ts";
import { tempFolder } from "./process.ts";

it.each([
  ["a line of spaces", "A=1\n   \nB=two words\n"],
  ["CR line ends", "A=1\rB=two words\r"],
  ["a byte order mark, CRLF, export, quotes and comments", '\ufeffexport A=1 # one\r\n# B=no\r\nB = "two words"'],
])("a .env with %s loses no variable", (_, text) => {
  const path = join(tempFolder(), ".env");
  writeFileSync(path, text);
  expect(readEnvFile(path)).toEqual({ A: "1", B: "two words" });
});

it("a proxy's address that cannot be read is named, and not repeated", async () => {
  await expect(setUpNetwork({ https_proxy: "http://me:secret@[" })).rejects.toThrow(
    /^HTTPS_PROXY is not valid(?!.*secret)/,
  );
});

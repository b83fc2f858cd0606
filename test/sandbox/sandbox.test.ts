import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { Copy } from "../../src/sandbox/copy.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { testSandbox } from "../../src/sandbox/self-test.ts";

const onLinux = test.runIf(process.platform === "linux");

test.each([
  [["../x"], "leaves the copy"],
  [["src/../../x"], "leaves the copy"],
  [["/tmp/x"], "leaves the copy"],
  [["out/x"], "passes through a link"],
  [["out"], "passes through a link"],
  [["src/a.js/x"], "passes through a file"],
  [["src"], "names a folder"],
  [[""], "names a folder"],
  [["node_modules/dep/index.js"], "is in an installed package"],
  [["a\nb"], "cannot be seen"],
  [["x".repeat(256)], "is too long"],
  [["x", "./x"], "clashes"],
  [["x/y", "x"], "clashes"],
])("the file names %j are refused", (names, fault) => {
  const copy = new Copy(["node_modules/dep"]);
  copy.add([
    { path: "src/a.js", kind: "file", bytes: Buffer.from("") },
    { path: "out", kind: "link", bytes: Buffer.from("src") },
  ]);
  expect(() => copy.with(Object.fromEntries(names.map((name) => [name, ""])))).toThrow(fault);
});

onLinux("with no bubblewrap there is no sandbox", async () => {
  await expect(Sandbox.open(".", { PATH: "" })).rejects.toThrow("apt-get install bubblewrap");
});

onLinux("the test of a sandbox finds every fault of one that hides nothing", async () => {
  const unconfined = async (command) => {
    const own = command.replace("/proc/[0-9]*/", "/proc/self/");
    const env = { PATH: process.env.PATH, MADE_UP_KEY: "1" };
    return { output: execSync(own, { shell: "bash", encoding: "utf8", env, stdio: ["ignore", "pipe", "pipe"] }) };
  };
  await expect(testSandbox(unconfined)).rejects.toThrow(/read a file.*wrote to a file.*reached a port.*saw variables/);
  await expect(testSandbox(async () => ({ output: "" }))).rejects.toThrow("did not finish");
});

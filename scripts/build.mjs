import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
chmodSync("dist/cli/main.js", 0o755);

const assets = "local-github/page/assets";
cpSync(`src/${assets}`, `dist/${assets}`, { recursive: true });
cpSync("node_modules/mermaid/dist/mermaid.min.js", `dist/${assets}/mermaid.js`);
cpSync("node_modules/mermaid/LICENSE", `dist/${assets}/mermaid.LICENSE`);

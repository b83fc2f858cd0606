import { startLocalGitHub } from "../../src/local-github/server.ts";
import { generateFiles, generateRecords } from "../rig/big-repo.ts";

// In a process of its own, so that packing an archive is not taken for one of Court's pauses.
const generate = process.argv[3] === "records" ? generateRecords : generateFiles;
const files = generate(Number(process.argv[2]));
const github = await startLocalGitHub({ repos: [{ owner: "acme", name: "big", files }] });
process.on("disconnect", () => process.exit());
process.send?.({ url: github.url, token: github.tokenFor("maintainer") });

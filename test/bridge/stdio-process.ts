import { serveStdio } from "../../src/bridge/stdio.ts";

await serveStdio({ url: process.argv[2], key: process.env.COURT_KEY });

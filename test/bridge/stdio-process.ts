import { serveStdio } from "../../src/bridge/mcp/stdio.ts";

await serveStdio({ url: process.argv[2], key: process.env.COURT_KEY });

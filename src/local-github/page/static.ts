import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Hono } from "hono";
import { html } from "hono/html";
import { accountNamed } from "../model/accounts.ts";

export const staticRoutes = new Hono()
  .basePath("/_page")
  .get("/assets/:name{[a-z]+\\.(?:css|js)}", async (c) => {
    const name = c.req.param("name");
    const file = locate(name);
    if (!file) return c.notFound();
    const type = name.endsWith(".css") ? "text/css" : "text/javascript";
    return c.body(await readFile(file, "utf8"), 200, { "content-type": `${type}; charset=utf-8` });
  })
  .get("/avatars/:login", async (c) => {
    const { id, login, type } = accountNamed(c.req.param("login"));
    const [fill, glyph] = type === "Bot" ? ["#57606a", "⚖"] : [`hsl(${id % 360} 55% 42%)`, [...login.toUpperCase()][0]];
    const svg = await html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
<rect width="40" height="40" fill="${fill}"/>
<text x="20" y="28" text-anchor="middle" font-family="sans-serif" font-size="23" fill="#fff">${glyph}</text></svg>`;
    return c.body(String(svg), 200, { "content-type": "image/svg+xml", "cache-control": "max-age=3600" });
  });

/** The build copies Mermaid among the assets. Run from source, it comes from its package. */
function locate(name: string): URL | string | undefined {
  const asset = new URL(`assets/${name}`, import.meta.url);
  if (existsSync(asset)) return asset;
  return name === "mermaid.js" ? createRequire(import.meta.url).resolve("mermaid/dist/mermaid.min.js") : undefined;
}

// Has headless Chromium draw a model's views sheet COUNT times, and prints when each PNG was
// written, in ms since 1970. No driver library is used, since loading one would count against it.
// Usage: node three.js MODEL.glb SHEET.json OUTPUT.png COUNT [CHROMIUM FLAG...]
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const [model = "", sheet = "", output = "", count = "1", ...flags] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const TYPES = new Map([[".html", "text/html"], [".js", "text/javascript"]]);
const QUIET = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
let left = Number(count);

/** @param {string} path */
function fileAt(path) {
  if (path.startsWith("/three/")) return join(here, "../../node_modules", path);
  return { "/model": model, "/sheet": sheet }[path] ?? join(here, path);
}

const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? "/", "http://localhost").pathname;
  if (path === "/picture") {
    const url = await text(request);
    writeFileSync(output, Buffer.from(url.slice(url.indexOf(",") + 1), "base64"));
    console.log(Date.now());
    response.writeHead(--left > 0 ? 200 : 410).end();
    if (left === 0) server.emit("drawn");
    return;
  }
  try {
    const content = readFileSync(fileAt(path));
    response.writeHead(200, { "Content-Type": TYPES.get(extname(path)) ?? "application/octet-stream" }).end(content);
  } catch {
    response.writeHead(404).end();
  }
});

server.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const browser = spawn(
    process.env.CHROMIUM ?? "chromium",
    ["--headless", ...QUIET, ...asRoot, ...flags, `http://127.0.0.1:${port}/three.html`],
    { stdio: "ignore", timeout: 30_000 + 5_000 * left },
  );
  server.on("drawn", () => browser.kill());
  browser.on("exit", () => {
    if (left > 0) console.error(`Chromium drew ${Number(count) - left} of ${count} sheets`);
    process.exit(left > 0 ? 1 : 0);
  });
});

// The two ways in which the page is hosted, each on a free port of this computer.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/** A path from the repository's root. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const BINARY = process.env.LUCKWRIGHT_BINARY ?? inRepository("target/debug/luckwright");
export const SITE = inRepository("target/site");

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export async function startServe(...flags) {
  const stdio = ["ignore", "pipe", "inherit"];
  const child = spawn(BINARY, ["serve", "--port", "0", ...flags], { stdio });
  const [line] = await once(child.stdout, "data");
  return { url: /http:\S+/.exec(line)[0], stop: () => child.kill() };
}

/** The plainest of hosts: the site is in a folder, and WebAssembly has no content type. */
export async function startStaticHost() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = /^\/tools(\/.*)$/.exec(pathname)?.[1].replace(/\/$/, "/index.html") ?? "/";
    const body = await readFile(SITE + path).catch(() => undefined);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/tools/`, stop };
}

/** What a host that compresses each file would send. */
export function compressedSiteBytes() {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  return paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}

/** The site's WebAssembly engine, run by Node. */
export async function startEngine() {
  // Node takes a .js file for a module only inside a package that says so.
  const binding = readFileSync(join(SITE, "js/engine/binding.js"), "base64");
  const { bind } = await import(`data:text/javascript;base64,${binding}`);
  return bind(new WebAssembly.Module(readFileSync(join(SITE, "luckwright.wasm"))));
}

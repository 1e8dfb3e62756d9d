// Serves the project that the package is installed in, and opens its pages in each browser.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";

import { chromium } from "playwright-core";

export const ROOT = new URL("../../", import.meta.url);
export const GAME = new URL("build/npm/game/", ROOT);
const PICTURES = new URL("build/npm/pictures/", ROOT);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };
const FIREFOX_SETTINGS = {
  "webgl.force-enabled": true,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
};

/** Into bundled.js, in the project. */
export function bundle(entry, ...flags) {
  const words = [entry, "--bundle", "--format=esm", "--log-level=warning", "--outfile=bundled.js", ...flags];
  execFileSync("esbuild", words, { cwd: GAME });
}

/** Writes a canvas's data address to build/npm/pictures, and returns the file's bytes. */
export function keepPicture(title, address) {
  const bytes = Buffer.from(address.split(",")[1], "base64");
  mkdirSync(PICTURES, { recursive: true });
  writeFileSync(new URL(`${title.replace(/\W+/g, " ")}.png`, PICTURES), bytes);
  return bytes;
}

/** `onPost` gets what a page posts. `fetched` lists the paths that pages asked for. */
export async function serve(onPost) {
  const fetched = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    if (request.method === "POST") {
      onPost(await json(request));
      return response.end();
    }
    const isShared = pathname.startsWith("/node_modules/") && !pathname.startsWith("/node_modules/depthfx/");
    try {
      const body = readFileSync(new URL(`.${pathname}`, isShared ? ROOT : GAME));
      fetched.push(pathname);
      response.writeHead(200, { "content-type": TYPES[extname(pathname)] }).end(body);
    } catch {
      response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { address: `http://127.0.0.1:${server.address().port}`, fetched };
}

export function launchChromium() {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--js-flags=--expose-gc"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Each opens an address, and returns a function that closes the browser. */
export const browsers = {
  async Chromium(address) {
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(address, { waitUntil: "commit" });
    return () => browser.close();
  },

  // Playwright drives only its own build of Firefox, and a headless one has no WebGL.
  async Firefox(address) {
    const profile = mkdtempSync(join(tmpdir(), "depthfx-firefox-"));
    const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const command = ["--auto-servernum", process.env.FIREFOX, "--no-remote", "--profile", profile, address];
    const child = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
    const exited = once(child, "exit");
    return async () => {
      process.kill(-child.pid);
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    };
  },
};

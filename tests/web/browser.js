// Chromium with software WebGL, and the playground as a visitor sees it.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const BUILD = new URL("../../build/", import.meta.url);
const SCREENSHOTS = fileURLToPath(new URL("web-screenshots/", BUILD));
/** A quarter of the pixels, for tests that need no detail: the software driver is slow. */
export const COARSE = { deviceScaleFactor: 0.5 };
// Mesa keeps compiled shaders on disk. Chromium's own software driver would compile them again for every page.
const FLAGS = ["--enable-gpu", "--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-quic"];
const MESA = { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" };
// Notes from below WebGL on how the software driver schedules its work.
const DRIVER_CHATTER = /GL Driver Message \(OpenGL, Performance,/;

export function launch(...flags) {
  const env = { ...process.env, ...MESA };
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...FLAGS, ...flags], env });
}

/** One browser for the tests of a file. */
export function sharedBrowser() {
  const shared = {};
  before(async () => (shared.browser = await launch()));
  after(() => shared.browser.close());
  return shared;
}

/**
 * Opens a built file, offline and paused. The test fails if the page writes to the console or asks for anything but
 * a file. The page is closed when the test ends.
 */
export async function visit(t, browser, path, options = {}) {
  const viewport = { width: 940, height: 530 };
  const context = await browser.newContext({ viewport, offline: true, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(300_000);
  page.complaints = [];
  page.on("console", (message) => DRIVER_CHATTER.test(message.text()) || page.complaints.push(message.text()));
  page.on("pageerror", (error) => page.complaints.push(String(error)));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || page.complaints.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.complaints, []);
  });
  await page.goto(new URL(path, BUILD).href);
  return page;
}

export async function openDemo(t, browser, name, options) {
  const page = await visit(t, browser, `web/index.html#${name}`, options);
  await drawn(page);
  assert.equal(await page.locator("#notice").textContent(), "");
  return page;
}

export function drawn(page) {
  return page.waitForSelector("canvas[aria-busy=false]");
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function control(page, label) {
  return page.getByLabel(label, { exact: true });
}

/** Lets the page draw this many frames. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) {
      await new Promise(requestAnimationFrame);
    }
  }, count);
}

/** The canvas as it is on screen, without what floats on it. */
export async function picture(page) {
  await drawn(page);
  const clip = await page.locator("canvas").boundingBox();
  return PNG.sync.read(await page.screenshot({ clip, style: ".bar { visibility: hidden }" }));
}

export async function saveScreenshot(page, name) {
  await drawn(page);
  mkdirSync(SCREENSHOTS, { recursive: true });
  writeFileSync(`${SCREENSHOTS}${name}.png`, await page.screenshot());
}

function countPixels(image, test) {
  let count = 0;
  for (let at = 0; at < image.data.length; at += 4) {
    count += test(at) ? 1 : 0;
  }
  return count;
}

export function countColor(image, rgb) {
  return countPixels(image, (at) => rgb.every((value, channel) => Math.abs(image.data[at + channel] - value) <= 3));
}

export function countChanged(one, other, least = 12) {
  const differs = (at) => Math.abs(one.data[at] - other.data[at]) >= least;
  return countPixels(one, (at) => differs(at) || differs(at + 1) || differs(at + 2));
}

/** Plays this many frames, and pauses again. */
export function play(page, count) {
  return page.evaluate(async (count) => {
    document.getElementById("pause").click();
    for (let i = 0; i < count; i++) {
      await new Promise(requestAnimationFrame);
    }
    document.getElementById("pause").click();
  }, count);
}

// Opens each example in Chromium, and leaves its picture in build/npm/pictures.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { PNG } from "pngjs";

import { GAME, bundle, keepPicture, launchChromium, serve } from "./browsers.js";

const [WIDTH, HEIGHT] = [480, 300];
let browser;
let server;

before(async () => {
  [browser, server] = await Promise.all([launchChromium(), serve()]);
});
after(() => browser.close());

/** Frames come only when they are asked for, so the pictures are the same on a machine of any speed. */
function takeOverFrames() {
  const waiting = (globalThis.waiting = []);
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.drawFrame = (now) => {
    waiting.splice(0).forEach((callback) => callback(now));
    return document.querySelector("canvas").toDataURL();
  };
}

async function open(t, path) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error" || /depthfx|INVALID_/.test(message.text())) {
      errors.push(message.text());
    }
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(takeOverFrames);
  await page.goto(`${server.address}/${path}`);
  await page.waitForFunction("waiting.length", null, { polling: 50, timeout: 120_000 });
  return page;
}

/** Draws the frame of that moment, and returns a function that counts the pixels which pass a test. */
async function shoot(page, name, seconds) {
  const picture = await page.evaluate((now) => globalThis.drawFrame(now), 1 + 1000 * seconds);
  const { data } = PNG.sync.read(keepPicture(`example ${name}`, picture));
  return (passes) => data.filter((_, at) => at % 4 === 0 && passes(data.subarray(at, at + 3), at / 4)).length;
}

const isOrange = (color) => color.join() === "255,165,0";
const isWhite = (color) => color.every((channel) => channel > 205);

test("the highlight example fills and outlines its hero, and loads no other effect", async (t) => {
  const count = await shoot(await open(t, "examples/index.html"), "highlight", 0);
  assert.ok(count(isOrange) > 300 && count(isWhite) > 200, `${count(isOrange)} orange, ${count(isWhite)} white`);
  assert.ok(!server.fetched.some((path) => /cutout|overlap|ground/.test(path)));
});

test("the wall of the cut-out example opens, and a click through it flashes the hero", async (t) => {
  const page = await open(t, "examples/index.html?cutout");
  const isHero = ([red, , blue], pixel) => pixel > (WIDTH * HEIGHT) / 5 && blue > red + 70 && red < 70;
  const isRed = (color) => color.join() === "255,0,0";
  assert.equal((await shoot(page, "cutout", 0))(isHero), 0);
  const opened = Date.now() + 60_000;
  while ((await shoot(page, "cutout", 0))(isHero) < 1000) {
    assert.ok(Date.now() < opened, "the hero never showed");
  }
  await page.waitForTimeout(300);
  await shoot(page, "cutout", 0);
  await page.mouse.click(WIDTH / 2, 0.35 * HEIGHT);
  assert.ok((await shoot(page, "cutout flash", 0))(isRed) > 1000);
});

test("the water example has blue water and foam", async (t) => {
  const count = await shoot(await open(t, "examples/index.html?water"), "water", 0);
  assert.ok(count(([red, , blue]) => blue > red + 60) > (WIDTH * HEIGHT) / 3);
  assert.ok(count(isWhite) > 1000, `${count(isWhite)} white`);
});

test("the ball of the snow example leaves a track", async (t) => {
  const page = await open(t, "examples/index.html?snow");
  const isShaded = ([red, , blue], pixel) => pixel > (WIDTH * HEIGHT) / 4 && red < 180 && blue > red;
  const shadedAtFirst = (await shoot(page, "snow", 0))(isShaded);
  let count;
  for (let frame = 1; frame <= 20; frame++) {
    count = await shoot(page, "snow", 0.4 * frame);
  }
  assert.ok(count(isShaded) > shadedAtFirst + 1000, `${count(isShaded)} in shade, from ${shadedAtFirst}`);
});

test("the React example, bundled and in strict mode, marks its cube until that is clicked", async (t) => {
  bundle("examples/react.jsx", "--jsx=automatic");
  writeFileSync(new URL("react.html", GAME), '<!doctype html><script type="module" src="bundled.js"></script>');
  const page = await open(t, "react.html");
  const becomes = async (isMarked) => {
    for (let tries = 0; (await shoot(page, "react", 0))(isOrange) > 1000 !== isMarked; tries++) {
      assert.ok(tries < 300, `the cube is still ${isMarked ? "plain" : "marked"}`);
      await page.waitForTimeout(100);
    }
  };
  for (const isMarked of [true, false, true]) {
    await becomes(isMarked);
    await page.mouse.click(WIDTH / 2 + 20, HEIGHT / 2);
  }
});

test("in the benchmark every method shows every colour, and depthfx makes the fewest draws", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${server.address}/benchmark/index.html?width=320&frames=1`);
  await Promise.race([
    page.getByText("Done").waitFor({ timeout: 900_000 }),
    new Promise((_, reject) => page.on("pageerror", reject)),
  ]);
  const rows = (await page.locator("tbody tr").allInnerTexts()).map((row) => row.split("\t"));
  writeFileSync(new URL("benchmark.txt", GAME), rows.join("\n"));
  assert.equal(rows.length, 28);
  while (rows.length) {
    const [none, ours, ...others] = rows.splice(0, 4);
    assert.deepEqual(
      [none, ours, ...others].map((row) => row[6]),
      ["0", ours[1], ours[1], ours[1]],
    );
    others.forEach((other) => assert.ok(Number(ours[3]) < Number(other[3]), `${ours} against ${other}`));
  }
});

// The page as a whole: walking, frame time, a phone, no WebGL 2, and a lost context.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as web from "./browser.js";

const { control, countChanged, frames, openDemo, picture, play, press, saveScreenshot } = web;
const shared = web.sharedBrowser();
const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };

/** The camera follows the walker, so much of the picture moves. */
function assertViewMoved(before, after) {
  assert.ok(countChanged(before, after) > 0.1 * before.width * before.height);
}

test("keys walk, a drag orbits, the wheel zooms, and Reset undoes them", async (t) => {
  const page = await openDemo(t, shared.browser, "outline", web.COARSE);
  const first = await picture(page);
  await page.keyboard.down("KeyD");
  await frames(page, 4);
  await page.keyboard.up("KeyD");
  const walked = await picture(page);
  assertViewMoved(first, walked);
  await page.mouse.move(200, 300);
  await page.mouse.down();
  await page.mouse.move(260, 310);
  await page.mouse.up();
  const orbited = await picture(page);
  assertViewMoved(walked, orbited);
  await page.mouse.wheel(0, -300);
  await frames(page, 2);
  assertViewMoved(orbited, await picture(page));
  await press(page, "Reset");
  assert.equal(countChanged(first, await picture(page)), 0);
});

test("playing shows the frame time and how much of a subject is hidden", async (t) => {
  const page = await openDemo(t, shared.browser, "see-through", web.COARSE);
  await press(page, "Play");
  await page.getByText(/^\d+\.\d ms a frame/).waitFor();
  await page.getByText(/^Player [1-9]\d*% hidden/).waitFor();
});

test("a lost context is announced, and the picture comes back with its settings and tracks", async (t) => {
  const page = await openDemo(t, shared.browser, "snow", web.COARSE);
  await control(page, "Colour").fill("#ffc0ff");
  // Snow that falls after a page's upload is subtracted after filtering, so a fresh upload could round differently.
  await control(page, "Refill").fill("0");
  await play(page, 2);
  const before = await picture(page);
  const switcher = await page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await switcher.evaluate((context) => context.loseContext());
  await page.getByText("The browser took the GPU away").waitFor();
  await switcher.evaluate((context) => context.restoreContext());
  await page.locator("#notice").waitFor({ state: "hidden" });
  assert.equal(countChanged(before, await picture(page)), 0);
  await play(page, 1);
  page.complaints = page.complaints.filter((text) => !text.includes("CONTEXT_LOST_WEBGL"));
});

test("another depth and cell size keep the tracks", async (t) => {
  const page = await openDemo(t, shared.browser, "snow", web.COARSE);
  const start = await picture(page);
  await play(page, 8);
  const before = await picture(page);
  for (const label of ["Depth", "Cell size"]) {
    const own = await control(page, label).inputValue();
    await control(page, label).press(label === "Depth" ? "ArrowRight" : "ArrowLeft");
    await web.drawn(page);
    await control(page, label).fill(own);
  }
  // Starting again would bring back the first picture; resampling twice only softens the tracks.
  const [kept, played] = [countChanged(before, await picture(page)), countChanged(before, start)];
  assert.ok(kept < played / 4, `${kept} pixels changed, and playing changed ${played}`);
});

test("W, A, S and D walk after a list has been used, and the hidden share follows while paused", async (t) => {
  const page = await openDemo(t, shared.browser, "see-through", web.COARSE);
  await page.getByText(/^Player [1-9]\d*% hidden/).waitFor();
  await control(page, "Least gap").fill("4");
  await page.getByText(/^Player 0% hidden/).waitFor();
  await control(page, "Pattern").selectOption("Checker");
  await control(page, "Pattern").focus();
  const before = await picture(page);
  await page.keyboard.down("KeyD");
  await frames(page, 4);
  await page.keyboard.up("KeyD");
  assertViewMoved(before, await picture(page));
  assert.equal(await control(page, "Pattern").inputValue(), "Checker");
});

test("without WebGL 2 the page says so", async (t) => {
  const browser = await web.launch("--disable-webgl2");
  const page = await web.visit(t, browser, "web/index.html").finally(() => t.after(() => browser.close()));
  await page.getByText("This browser has no WebGL 2").waitFor();
  assert.equal(await page.locator("#panel").isVisible(), false);
});

async function assertFitsAndCanBeTapped(page) {
  const { width, height } = page.viewportSize();
  const canvas = await page.locator("canvas").boundingBox();
  assert.ok(canvas.width * canvas.height > 0.35 * width * height && canvas.y + canvas.height <= height);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  // Those that other settings would bring out must fit too.
  await page.locator(".setting, .picture").evaluateAll((rows) => rows.forEach((row) => (row.hidden = false)));
  for (const target of await page
    .locator("#panel :is(button, select, input:not([type=checkbox], [type=file]))")
    .all()) {
    const box = await target.boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= width && box.width >= 32 && box.height >= 32);
  }
}

test("a phone has room for the picture and the controls, either way up", async (t) => {
  const page = await openDemo(t, shared.browser, "see-through", { ...PHONE, deviceScaleFactor: 2 });
  await assertFitsAndCanBeTapped(page);
  await saveScreenshot(page, "phone");
  await page.locator("#copy").scrollIntoViewIfNeeded();
  assert.ok((await page.locator("canvas").boundingBox()).y >= 0, "the picture scrolled away");
  await page.setViewportSize({ width: 720, height: 360 });
  await frames(page, 2);
  await assertFitsAndCanBeTapped(page);
  await saveScreenshot(page, "phone-landscape");
});

test("on a narrow phone the chips fit, and scrolling from a slider leaves it alone", async (t) => {
  const viewport = { width: 320, height: 640 };
  const page = await openDemo(t, shared.browser, "see-through", { ...PHONE, ...web.COARSE, viewport });
  await page.locator("#frame-time").evaluate((chip) => (chip.textContent = "116.7 ms a frame · 10.0 to issue"));
  await page.locator("#hidden-share").waitFor();
  assert.ok((await page.locator("#hidden-share").boundingBox()).x >= 0);
  const slider = control(page, "Pattern size");
  await slider.scrollIntoViewIfNeeded();
  const [before, box] = [await slider.inputValue(), await slider.boundingBox()];
  const screen = await page.context().newCDPSession(page);
  for (let step = 0; step < 6; step++) {
    const touchPoints = [{ x: box.x + 0.8 * box.width, y: box.y + box.height / 2 - 15 * step }];
    await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await frames(page, 2);
  assert.ok((await slider.boundingBox()).y < box.y, "the panel did not scroll");
  assert.equal(await slider.inputValue(), before);
});

test("on a phone, a tap changes the demo and the stick walks", async (t) => {
  const page = await openDemo(t, shared.browser, "see-through", PHONE);
  await page.getByRole("button", { name: "Outline", exact: true }).tap();
  assert.match(page.url(), /#outline$/);
  const before = await picture(page);
  const stick = await page.locator("#stick").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [{ x: stick.x + stick.width - 8, y: stick.y + stick.height / 2 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await frames(page, 4);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const after = await picture(page);
  assertViewMoved(before, after);
  assert.equal(countChanged(after, await picture(page)), 0);
});

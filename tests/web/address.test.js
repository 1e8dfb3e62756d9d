// The address holds the demo and its tuned look.
import assert from "node:assert/strict";
import { test } from "node:test";

import { COARSE, control, countChanged, drawn, openDemo, picture, press, sharedBrowser } from "./browser.js";

const shared = sharedBrowser();

async function assertWidth(page, width) {
  await page.waitForFunction((wanted) => document.getElementById("setting-outline_width").value === wanted, width);
}

test("a tuned look outlasts a reload, another demo and Reset", async (t) => {
  const page = await openDemo(t, shared.browser, "outline", COARSE);
  const own = await control(page, "Width").inputValue();
  await control(page, "Width").fill("9");
  await control(page, "Visible line").fill("#ff2080");
  const tuned = await picture(page);
  await page.waitForURL(/outline_color/);
  await page.reload();
  assert.equal(countChanged(tuned, await picture(page)), 0);
  await press(page, "See-through");
  await page.goBack();
  await assertWidth(page, "9");
  await press(page, "See-through");
  await press(page, "Outline");
  await assertWidth(page, "9");
  await press(page, "Reset");
  await assertWidth(page, own);
  await page.goBack();
  await assertWidth(page, "9");
  assert.equal(countChanged(tuned, await picture(page)), 0);
});

test("a damaged address gives a message and the defaults", async (t) => {
  const page = await openDemo(t, shared.browser, "see-through", COARSE);
  const own = await control(page, "Width").inputValue();
  const damaged = ["pattern=7", "pattern=", "glow_width=NaN", "flags=-1", "fill_color.3=2", "%E0<b>=1"];
  for (const address of [...damaged.map((part) => `see-through?player.outline_width=9&player.${part}`), "nothing"]) {
    await page.evaluate(() => (location.hash = "see-through?player.outline_width=9"));
    await assertWidth(page, "9");
    assert.equal(await page.locator("#damaged").isVisible(), false);
    await page.evaluate((hash) => (location.hash = hash), address);
    await page.getByText("This address is damaged").waitFor();
    await assertWidth(page, own);
  }
  await drawn(page);
});

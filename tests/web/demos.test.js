// Every built-in demo draws its effect. Screenshots go to build/web-screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { control, countChanged, openDemo, picture, press, saveScreenshot, sharedBrowser } from "./browser.js";

const shared = sharedBrowser();
const table = readFileSync(new URL("../../viewer/demos/demos.c", import.meta.url), "utf8");
const DEMOS = [...table.matchAll(/^ {4}\{"([a-z-]+)",/gm)].map((match) => match[1]);
const SWITCHES = {
  "see-through": "See-through",
  outline: "Outlines",
  "cut-out": "Cut-outs",
  water: "Overlap",
  "night-vision": "Overlap",
  shield: "Overlap",
  "soft-particles": "Overlap",
  snow: "Tracks",
  sand: "Tracks",
  valley: "Tracks",
};

for (const name of DEMOS) {
  test(`the ${name} demo draws its effect`, async (t) => {
    const page = await openDemo(t, shared.browser, name);
    assert.equal(await page.locator("nav button").count(), DEMOS.length);
    await saveScreenshot(page, name);
    const withEffect = await picture(page);
    await press(page, "View");
    for (const label of name in SWITCHES ? [SWITCHES[name]] : new Set(Object.values(SWITCHES))) {
      await control(page, label).uncheck();
    }
    const changed = countChanged(withEffect, await picture(page));
    assert.ok(changed > 300 && changed < 0.95 * withEffect.width * withEffect.height, `${changed} pixels changed`);
  });
}

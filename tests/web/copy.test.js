// What is copied draws what was shown: the viewer's reader and a C compiler read it, and the page draws their values.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { settingsOf } from "../../integrations/web/page/settings.js";
import { BUILD, COARSE, control, countChanged, openDemo, picture, press, sharedBrowser } from "./browser.js";

const shared = sharedBrowser();
const ROOT = fileURLToPath(new URL("..", BUILD));
const LIBRARIES = ["viewer/libdfx_viewer_reader", "viewer/libdfx_viewer_core", "support/libdfx_figure", "libdepthfx"];
const PASTES = {
  style: (name, c) => `item->style = ${name};${c.includes("dfx_cutout") ? "item->cutout = player_cutout;" : ""}`,
  overlap: (name) => `item->overlap = ${name};`,
  ground: () => "item->ground.settings = ground; memcpy(item->ground.color.rgba, ground_color, sizeof ground_color);",
};

/** For each place, its value from the JSON and from the C. */
function readBack(t, kind, { json, c }, places) {
  const folder = mkdtempSync(join(tmpdir(), "depthfx-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const program = join(folder, "read_back");
  const paste = PASTES[kind](c.match(/^\w+ (\w+)/)[1], c);
  const input = `#include "tuning.h"\n#include <string.h>\nvoid paste(tunable *item) {\n${c}${paste}\n}\n`;
  const sources = ["tests/web/read_back.c", "integrations/web/tuning.c", "-xc", "-", "-xnone"];
  const linked = [...LIBRARIES.map((name) => `build/${name}.a`), "-lcjson", "-lm"];
  const folders = ["-Iinclude", "-Iviewer", "-Iintegrations/web"];
  execFileSync("cc", [...folders, ...sources, ...linked, "-o", program], { cwd: ROOT, input });
  const keys = JSON.parse(json);
  const scene =
    kind === "style"
      ? { styles: { copied: keys }, objects: [{ shape: "box", style: "copied" }] }
      : { objects: [{ shape: "plane", ...keys }] };
  const words = places.flatMap(({ field, index }) => [field, `${index}`]);
  const lines = execFileSync(program, [JSON.stringify(scene), ...words], { encoding: "utf8" }).trim();
  return lines.split("\n").map((line) => line.split(" ").map(Number));
}

async function shownCode(page, format) {
  await press(page, format);
  return page.locator("#code").textContent();
}

/** The demo from its start, with an address's settings. */
async function pictureAt(page, hash) {
  await page.evaluate((hash) => history.replaceState(null, "", hash) ?? dispatchEvent(new Event("hashchange")), hash);
  assert.equal(await page.locator("#damaged").isVisible(), false, hash);
  return picture(page);
}

const CASES = [
  ["see-through", "style", "Fill"],
  ["see-through", "style", "Hidden parts", "Loot"],
  ["cut-out", "style", "Cap"],
  ["water", "overlap", "Shallow water"],
  ["night-vision", "overlap"],
  ["shield", "overlap"],
  ["soft-particles", "overlap"],
  ["sand", "ground", "Colour"],
];

for (const [demo, kind, color, look] of CASES) {
  test(`the scene JSON and the C that are copied from ${look ?? demo} draw what was shown`, async (t) => {
    const page = await openDemo(t, shared.browser, demo, COARSE);
    if (look) {
      await press(page, look);
    }
    // Every number leaves the demo's own value, so one that a copy drops is missed in the picture.
    await page.locator("#settings [type=range][id]").evaluateAll((sliders) => {
      for (const slider of sliders) {
        slider.stepUp(2);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }
    });
    if (kind === "style") {
      await control(page, "Shows up to").fill("18");
      await control(page, "Fades over").fill("12");
    }
    if (color) {
      await control(page, color).fill("#d04090");
    }
    await page.waitForURL(color ? /color\.1=0\.051/ : /\?/);
    const { hash } = new URL(page.url());
    const [, name] = /\?(.+?)\./.exec(hash);
    const copied = { json: await shownCode(page, "Scene JSON"), c: await shownCode(page, "C") };
    const places = settingsOf({ kind }).flatMap((setting) =>
      (setting.type === "color" ? [0, 1, 2, 3] : [0]).map((index) => ({ ...setting, index })),
    );
    const values = readBack(t, kind, copied, places);
    const shown = await pictureAt(page, hash);
    for (const [column, format] of ["JSON", "C"].entries()) {
      const pairs = places.flatMap(({ type, field, index }, row) => {
        const key = type === "color" ? `${name}.${field}.${index}` : `${name}.${field}`;
        return type === "number" && values[row][column] === 0 ? [] : `${key}=${values[row][column]}`;
      });
      const changed = countChanged(shown, await pictureAt(page, `#${demo}?${pairs.join("&")}`), 6);
      assert.equal(changed, 0, `${format} changed ${changed} pixels:\n${hash}\n${pairs.join("&")}`);
    }
  });
}

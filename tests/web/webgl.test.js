// The library where WebGL 2 is stricter than OpenGL ES 3.0: feedback loops, blit formats, draws into depth alone,
// samplers that no pass reads, and fences.
import assert from "node:assert/strict";
import { test } from "node:test";

import { frames, sharedBrowser, visit } from "./browser.js";

const shared = sharedBrowser();
const STATE_MODES = ["restored", "left"];
const MASKS = 2;
const DEBUG_VIEW = 4;
const [BLACK, RED, GREEN, BLUE] = ["0,0,0", "255,0,0", "0,255,0", "0,0,255"];
const DEPTHS = {
  restored: ["canvas", "canvas stencil multisampled", "texture stencil", "renderbuffer multisampled"],
  left: ["canvas multisampled", "texture", "renderbuffer stencil"],
};

function call(page, name, ...values) {
  return page.evaluate(
    async ([name, values]) => {
      globalThis.game ??= await globalThis.loadWebAssembly();
      const types = values.map((value) => typeof value);
      return globalThis.game.ccall(name, "number", types, values);
    },
    [name, values],
  );
}

/** Across the middle: the wall, the square's hidden and visible halves, just beside it, and the sky. */
function middleRow(page) {
  return page.evaluate(() => {
    const copy = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
    copy.drawImage(document.querySelector("canvas"), 0, 0);
    return [8, 24, 40, 49, 60].map((x) => copy.getImageData(x, 32, 1, 1).data.slice(0, 3).join());
  });
}

async function startGame(t, depth, mode) {
  const page = await visit(t, shared.browser, "emscripten/tests/small_game.html");
  assert.equal(await call(page, "start", depth, STATE_MODES.indexOf(mode)), 0);
  return page;
}

for (const mode of STATE_MODES) {
  for (const depth of DEPTHS[mode]) {
    test(`highlights and overlap work with depth in a ${depth}, state ${mode}`, async (t) => {
      const page = await startGame(t, depth, mode);
      assert.equal(await call(page, "draw_highlight", 1, 0, 0), 0);
      assert.deepEqual(await middleRow(page), [BLUE, RED, BLUE, GREEN, BLACK]);
      assert.equal(await call(page, "draw_overlap"), 0);
      assert.deepEqual(await middleRow(page), [RED, RED, BLACK, BLACK, BLACK]);
    });
  }

  test(`a full atlas, blockers, masks, a wide glow and the debug view raise no error, state ${mode}`, async (t) => {
    const page = await startGame(t, "texture", mode);
    assert.equal(await call(page, "draw_highlight", 400, MASKS, 0), 0);
    assert.deepEqual(await middleRow(page), [BLUE, RED, BLUE, GREEN, BLACK]);
    assert.equal(await call(page, "draw_highlight", 2, DEBUG_VIEW, 100), 0);
  });

  test(`a measurement comes back by itself in a later frame, state ${mode}`, async (t) => {
    const page = await startGame(t, "texture", mode);
    for (let frame = 0; frame < 100 && (await call(page, "hidden_share", false)) < 0; frame++) {
      await call(page, "draw_highlight", 1, 0, 0);
      await frames(page, 1);
    }
    assert.equal(await call(page, "hidden_share", false), 0.5);
  });
}

test("waiting gives a measurement within the same task", async (t) => {
  const page = await startGame(t, "texture", "restored");
  const share = await page.evaluate(() => {
    globalThis.game.ccall("draw_highlight", "number", ["number", "number", "number"], [1, 0, 0]);
    return globalThis.game.ccall("hidden_share", "number", ["boolean"], [true]);
  });
  assert.equal(share, 0.5);
  await frames(page, 2);
  page.complaints = page.complaints.filter((text) => !text.includes("performance warning"));
});

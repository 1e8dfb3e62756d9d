// A visitor's own model.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as web from "./browser.js";
import { MAGENTA, pyramid, withJson } from "./glb.js";

const { control, countChanged, countColor, openDemo, picture, press } = web;
const shared = web.sharedBrowser();

/** An accessor of zeros, which takes no room in a file. */
const EMPTY = { type: "VEC3", componentType: 5126, count: 2_000_001 };
const primitiveOf = (json) => json.meshes[0].primitives[0];

function shareManyKeys({ accessors, animations: [clip] }) {
  accessors[clip.samplers[0].output] = EMPTY;
  clip.channels = Array(3).fill(clip.channels[0]);
}

async function noteOn(page, name) {
  const note = page.locator("#model-note").filter({ hasText: name, hasNotText: /^Reading/ });
  return note.textContent();
}

async function pick(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Your model")]);
  await chooser.setFiles({ name, mimeType: "model/gltf-binary", buffer });
  return noteOn(page, name);
}

/** `padding` is a count of zeros after the bytes. */
async function drop(page, name, bytes, padding = 0) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes, padding]) => {
      const carried = new DataTransfer();
      carried.items.add(new File([Uint8Array.from(bytes), new Uint8Array(padding)], name));
      return carried;
    },
    [name, [...bytes], padding],
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  return noteOn(page, name);
}

test("a picked or dropped model is the highlighted walker, whatever its size and origin, in each demo", async (t) => {
  const page = await openDemo(t, shared.browser, "outline", web.COARSE);
  await control(page, "Visible line").fill("#00ff00");
  await control(page, "Width").fill("9");
  assert.equal(countColor(await picture(page), MAGENTA), 0);
  assert.match(await pick(page, "small.glb", await pyramid({ size: 1 / 64 })), /is the player/);
  const small = await picture(page);
  assert.ok(countColor(small, MAGENTA) > 200, `${countColor(small, MAGENTA)} pixels of the model`);
  assert.ok(countColor(small, [0, 255, 0]) > 200, "it has no line of the tuned colour");
  assert.match(await drop(page, "giant.glb", await pyramid({ size: 256, lift: 1024 })), /is the player/);
  assert.ok(countChanged(small, await picture(page)) < 10);
  await page.keyboard.down("KeyD");
  await web.frames(page, 4);
  await page.keyboard.up("KeyD");
  assert.ok(countChanged(small, await picture(page)) > 0.1 * small.width * small.height, "it did not walk");
  await press(page, "Snow");
  await page.mouse.move(200, 300);
  for (let turn = 0; turn < 3; turn++) {
    await page.mouse.wheel(0, -400);
  }
  await web.frames(page, 2);
  assert.ok(countColor(await picture(page), MAGENTA) > 2000, "zooming in lost it");
});

test("a model plays its clip", async (t) => {
  const page = await openDemo(t, shared.browser, "water", web.COARSE);
  await pick(page, "sinking.glb", await pyramid({ clip: "Sink" }));
  const tall = countColor(await picture(page), MAGENTA);
  await web.play(page, 8);
  const low = countColor(await picture(page), MAGENTA);
  assert.ok(low > 0 && low < 0.7 * tall, `${tall} pixels became ${low}`);
});

test("a bad or huge file gets a message, in which its name is text, and changes nothing", async (t) => {
  const page = await openDemo(t, shared.browser, "outline", web.COARSE);
  const good = await pyramid();
  await pick(page, "good.glb", good);
  await control(page, "Width").fill("9");
  await page.mouse.move(200, 300);
  await page.mouse.wheel(0, -200);
  await web.play(page, 2);
  const before = await picture(page);
  const spoilt = (spoil) => pyramid({ spoil });
  const cases = [
    [/not a GLB file/, Buffer.alloc(0)],
    [/not a GLB file/, Buffer.from('{"asset": {"version": "2.0"}}')],
    [/cut short/, good.subarray(0, -40)],
    [/limit of 100 MB/, good, 100 * 2 ** 20],
    [/is damaged/, Buffer.from(good).fill("?", 20, 30)],
    [/limit of 20,000,000 values/, withJson(good, (json) => (json.accessors[0].count = 2e9))],
    [
      /limit of 2,000,000 vertices/,
      withJson(good, (json) => (json.accessors[primitiveOf(json).attributes.POSITION] = EMPTY)),
    ],
    [
      /KHR_draco_mesh_compression/,
      withJson(good, (json) => (json.extensionsRequired = ["KHR_draco_mesh_compression"])),
    ],
    [/refers to other files/, withJson(good, (json) => (json.images[0] = { uri: "skin.png" }))],
    [/limit of 100,000 nodes/, withJson(good, (json) => (json.nodes = Array(100_001).fill({})))],
    [/limit of 5,000,000 keys/, withJson(await pyramid({ clip: "Sink" }), shareManyKeys)],
    [/no triangles/, await spoilt(({ body }) => body.setMesh(null))],
    [/vertex that is not there/, await spoilt(({ primitive }) => primitive.getIndices().setScalar(0, 5))],
    [/not finite/, await spoilt(({ primitive }) => primitive.getAttribute("POSITION").setElement(0, [NaN, 0, 0]))],
    [/"skin" is damaged/, await spoilt(({ material }) => material.getBaseColorTexture().setImage(new Uint8Array(64)))],
    [/has no size/, await pyramid({ size: 0 })],
  ];
  for (const [index, [reason, bytes, padding]] of cases.entries()) {
    const name = `<img src=x>${index}.glb`;
    const note = await drop(page, name, bytes, padding);
    assert.ok(note.startsWith(`${name} cannot be shown: `), note);
    assert.match(note, reason);
  }
  assert.equal(await page.locator("#model-note *").count(), 0);
  assert.equal(countChanged(before, await picture(page)), 0);
  await press(page, "Reset");
  assert.ok(countColor(await picture(page), MAGENTA) > 200, "the good model is gone");
});

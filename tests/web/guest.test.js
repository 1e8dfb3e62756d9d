// A visitor's own model.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as web from "./browser.js";
import { withDraco, withKtx2, withMeshopt } from "./compressed.js";
import { GREEN, MAGENTA, bandedImage, pyramid, withJson } from "./glb.js";

const { control, countChanged, countColor, openDemo, picture, press } = web;
const shared = web.sharedBrowser();

/** An accessor of zeros, which takes no room in a file. */
const EMPTY = { type: "VEC3", componentType: 5126, count: 2_000_001 };
const primitiveOf = (json) => json.meshes[0].primitives[0];

const meshoptOf = (json) => json.bufferViews.find((view) => view.extensions).extensions.EXT_meshopt_compression;

/** Spoils 32 bytes, this far after a word. */
function overwritten(bytes, word, after) {
  const at = bytes.indexOf(word) + after;
  return Buffer.from(bytes).fill(0xff, at, at + 32);
}

/** The pyramid, with the top of a banded image at its tip. */
function banded(width, height) {
  return pyramid({
    spoil({ primitive, material, list }) {
      primitive.setAttribute(
        "TEXCOORD_0",
        list("VEC2", Float32Array.of(0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.1)),
      );
      material.getBaseColorTexture().setImage(bandedImage(width, height));
    },
  });
}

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

test("a compressed model looks as the plain one does, and fetches only its own decoder", async (t) => {
  const page = await openDemo(t, shared.browser, "outline", web.COARSE);
  const fetched = [];
  page.on("request", (request) => request.url().startsWith("file:") && fetched.push(request.url().split("/").pop()));
  const [plain, other] = [await banded(64, 64), await pyramid()];
  await pick(page, "plain.glb", plain);
  const wanted = await picture(page);
  assert.ok(countColor(wanted, MAGENTA) > 15 && countColor(wanted, GREEN) > 100);
  const newName = (json) =>
    Object.assign(json, JSON.parse(JSON.stringify(json).replaceAll("EXT_meshopt", "KHR_meshopt")));
  const cases = [
    ["draco", await withDraco(plain), "draco.js"],
    ["meshopt", await withMeshopt(plain), "meshopt.js"],
    ["new meshopt", withJson(await withMeshopt(plain), newName)],
    ["ETC1S", await withKtx2(plain, { isUASTC: false, generateMipmap: false }), "basis.js"],
    ["UASTC and draco", await withDraco(await withKtx2(plain, { isUASTC: true, needSupercompression: true }))],
    ["wide", await withKtx2(await banded(4096, 64), { isUASTC: false, generateMipmap: false })],
  ];
  for (const [name, bytes, ...scripts] of cases) {
    await pick(page, `before ${name}.glb`, other);
    assert.ok(countChanged(wanted, await picture(page)) > 100);
    assert.match(await pick(page, `a ${name}.glb`, bytes), /is the player/);
    const changed = countChanged(wanted, await picture(page), 24);
    assert.ok(changed < 10, `${name} changed ${changed} pixels`);
    assert.deepEqual(fetched.splice(0), scripts, name);
  }
  // Its second level is read, in which the encoder has blurred the bands' edge.
  await pick(page, "levels.glb", await withKtx2(await banded(4096, 256), { isUASTC: false, generateMipmap: true }));
  const shown = await picture(page);
  for (const color of [MAGENTA, GREEN]) {
    const share = countColor(shown, color) / countColor(wanted, color);
    assert.ok(share > 0.6 && share < 1.2, `${share} as much of ${color}`);
  }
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
      /extension KHR_gaussian_splatting/,
      withJson(good, (json) => (json.extensionsRequired = ["KHR_gaussian_splatting"])),
    ],
    [/is damaged/, overwritten(await withDraco(good), "DRACO", 12)],
    [/is damaged/, withJson(await withMeshopt(good), (json) => (meshoptOf(json).byteLength = 8))],
    [/limit of 400 MB once/, withJson(await withMeshopt(good), (json) => (meshoptOf(json).count = 1e9))],
    [/"skin" is damaged/, overwritten(await withKtx2(await banded(16, 16), {}), "KTX 20", 40)],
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

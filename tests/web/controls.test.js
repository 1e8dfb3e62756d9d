// The panel's controls change the picture, and the code that it offers is accepted by the compiler and the viewer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Mesh, Texture } from "three";

import { readSettings as readGround } from "../../integrations/three/src/ground/settings.js";
import { readStyle } from "../../integrations/three/src/highlight/style.js";
import { readSettings as readOverlap } from "../../integrations/three/src/overlap/settings.js";
import {
  BUILD,
  COARSE,
  control,
  countChanged,
  countColor,
  openDemo,
  picture,
  play,
  press,
  sharedBrowser,
} from "./browser.js";
import { GREEN, MAGENTA, bandedImage } from "./glb.js";

const shared = sharedBrowser();
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function set(page, label, value) {
  const input = control(page, label);
  if (typeof value === "boolean") {
    await input.setChecked(value);
  } else if (/^[A-Z]/.test(value)) {
    await input.selectOption(value);
  } else {
    await input.fill(String(value));
  }
}

async function openWithoutMultisampling(t, demo, options) {
  const page = await openDemo(t, shared.browser, demo, options);
  const first = await page.locator("#tunables button").first().textContent();
  await press(page, "View");
  await set(page, "Multisampling", false);
  await press(page, first);
  return page;
}

async function assertEachChangesThePicture(page, settings) {
  let before = await picture(page);
  for (const [label, value] of Object.entries(settings)) {
    await set(page, label, value);
    const after = await picture(page);
    assert.ok(countChanged(before, after, 6) > 40, `${label} changed nothing`);
    before = after;
  }
}

async function copy(page, format) {
  await press(page, format);
  await press(page, "Copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Compiles the C with a check on it and runs it, and has the viewer draw an object with the JSON. */
function assertAccepted(c, condition, scene, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "depthfx-"));
  const built = (path) => fileURLToPath(new URL(path, BUILD));
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder });
  try {
    const main = `#include <depthfx/depthfx.h>\nint main(void) {\n${c}return !(${condition});\n}\n`;
    writeFileSync(join(folder, "copied.c"), main);
    run("cc", "-std=c99", "-Wall", "-Werror", "-I", built("../include"), "copied.c", "-o", "copied");
    run(join(folder, "copied"));
    writeFileSync(join(folder, "copied.json"), JSON.stringify(scene));
    Object.entries(files).forEach(([name, bytes]) => writeFileSync(join(folder, name), bytes));
    run(built("depthfx"), "render", "copied.json", "--size", "32x32", "-o", "copied.png");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs the copied JavaScript, whose options the package's own readers must accept. Gives them, and the material. */
async function runForThree(code) {
  const struct = { fields: {}, bytes: [], clear: () => struct, get: (_, field) => struct.fields[field] ?? 0 };
  struct.set = (_, field, value) => ((struct.fields[field] = value), struct);
  const mesh = new Mesh();
  let options;
  const fx = { highlight: (_, style) => readStyle("style", (options = style), struct) };
  const Overlap = { create: () => ({ apply: (_, settings) => readOverlap({}, struct, (options = settings)) }) };
  const Ground = { create: (_fx, _mesh, settings) => readGround(struct, (options = settings)) };
  const Cutouts = { create: () => ({ add: (walls) => assert.equal(walls, mesh) }) };
  const THREE = {
    TextureLoader: class {
      load = (name) => Object.assign(new Texture(), { name });
    },
  };
  const given = { THREE, fx, mesh, walls: mesh, Cutouts, Overlap, Ground };
  await new Function(...Object.keys(given), `return (async () => {${code}})()`)(...Object.values(given));
  return { options, material: mesh.material };
}

test("a picked colour comes out exactly, and a checker covers half as much", async (t) => {
  const page = await openWithoutMultisampling(t, "see-through");
  await press(page, "Guard");
  const teal = [0x20, 0xc0, 0xa0];
  assert.equal(countColor(await picture(page), teal), 0);
  await set(page, "Hidden line opacity", 0);
  await set(page, "Pattern", "Solid");
  await set(page, "Fill opacity", 1);
  await set(page, "Fill", "#20c0a0");
  const solid = countColor(await picture(page), teal);
  await set(page, "Pattern", "Checker");
  const checker = countColor(await picture(page), teal);
  assert.ok(solid > 500 && Math.abs(checker / solid - 0.5) < 0.08, `${checker} of ${solid} pixels`);
});

test("a picked picture fills a pattern's cells, in each demo, and each copy names its file", async (t) => {
  const page = await openWithoutMultisampling(t, "see-through", CLIPBOARD);
  const buffer = bandedImage(32, 32);
  async function pick(button, name, buffer) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
    await chooser.setFiles({ name, mimeType: "image/png", buffer });
  }
  await press(page, "Guard");
  assert.equal(await page.getByRole("button", { name: "Pick a picture" }).count(), 0);
  for (const [label, value] of Object.entries({ "Fill opacity": 1, Fill: "#ffffff", Pattern: "Texture" })) {
    await set(page, label, value);
  }
  assert.equal(await control(page, "Pattern size").inputValue(), "64");
  await set(page, "Pattern size", 32);
  const white = await picture(page);
  await pick("Pick a picture", "bands.png", buffer);
  await page.getByRole("button", { name: "bands.png" }).waitFor();
  await pick("bands.png", "broken.png", buffer.subarray(0, 20));
  await page.getByText("That picture cannot be read").waitFor();
  const banded = await picture(page);
  const [magenta, green] = [MAGENTA, GREEN].map((color) => countColor(banded, color));
  assert.ok(green > 500 && Math.abs(magenta / (magenta + green) - 0.25) < 0.1, `${magenta} and ${green} pixels`);
  assert.ok(countColor(white, [255, 255, 255]) - countColor(banded, [255, 255, 255]) >= 0.9 * (magenta + green));
  const style = JSON.parse(await copy(page, "Scene JSON"));
  assert.deepEqual(style.fill, { color: "#ffffff", texture: "bands.png", size: 32 });
  assert.equal((await runForThree(await copy(page, "Three.js"))).options.fill.texture.name, "bands.png");
  assert.match(await copy(page, "Godot"), /^style.fill_pattern_texture = load\("res:\/\/bands.png"\)$/m);
  const scene = { styles: { style }, objects: [{ shape: "box", style: "style" }] };
  assertAccepted(await copy(page, "C"), "guard_style.pattern == DFX_PATTERN_TEXTURE", scene, { "bands.png": buffer });
  await page.locator("nav").getByRole("button", { name: "Outline" }).click();
  await set(page, "Overlay", "#ffffff");
  await set(page, "Overlay pattern", "Texture");
  assert.ok(countColor(await picture(page), GREEN) > 300);
});

test("a style's controls change the picture, and its code is accepted", async (t) => {
  const page = await openWithoutMultisampling(t, "see-through", CLIPBOARD);
  await press(page, "Guard");
  await assertEachChangesThePicture(page, {
    Fill: "#0080ff",
    Pattern: "Dots",
    "Pattern size": 9,
    "Hidden line": "#00ff00",
    Width: 5,
    Glow: 12,
    "Readable on any colour": true,
    "Least gap": 4,
    "Visible line": "#ff00ff",
  });
  await set(page, "Shows through other subjects", true);
  const style = JSON.parse(await copy(page, "Scene JSON"));
  assert.match(style.fill.color, /^#0080ff/);
  assert.deepEqual(style, {
    fill: { color: style.fill.color, pattern: "dots", size: 9 },
    outline: { color: "#ff00ff", hidden_color: "#00ff00", width: 5, glow: 12 },
    min_gap: 4,
    contrast: true,
    through_subjects: true,
  });
  assert.deepEqual((await runForThree(await copy(page, "Three.js"))).options, style);
  const script = await copy(page, "Godot");
  const declared = readFileSync(new URL("../integrations/godot/addons/depthfx/style.gd", BUILD), "utf8");
  assert.match(script, /^style.fill_pattern = DepthFXStyle.Pattern.DOTS$/m);
  assert.equal(
    [...script.matchAll(/^style\.(\w+)/gm)].filter(([, name]) => declared.includes(`var ${name}:`)).length,
    11,
  );
  // 0x80 in sRGB is 0.216 in linear light.
  const condition =
    "guard_style.fill_color[1] == 0.216f && guard_style.pattern == DFX_PATTERN_DOTS && guard_style.flags == 3";
  assertAccepted(await copy(page, "C"), condition, { styles: { style }, objects: [{ shape: "box", style: "style" }] });
});

test("the controls of the richer looks change the picture, and Godot's copy names each", async (t) => {
  const page = await openWithoutMultisampling(t, "outline", CLIPBOARD);
  assert.equal(await control(page, "Overlay angle").isVisible(), false);
  await play(page, 3);
  await assertEachChangesThePicture(page, {
    Gap: 6,
    "World width": 0.005,
    "Least width": 6,
    "Visible parts": "#00ffff",
    "Inner width": 24,
    Overlay: "#ff0000",
    "Overlay pattern": "Stripes",
    "Overlay size": 6,
    "Overlay angle": 30,
    "Overlay spin": 90,
    "Overlay scroll X": 26,
    "Overlay scroll Y": -34,
    "Overlay follows the subject": true,
  });
  const script = await copy(page, "Godot");
  const lines = [
    "outline_gap = 6.0",
    "outline_world_width = 0.005",
    "outline_min_width = 6.0",
    'inner_glow_color = Color("#00ffffff")',
    "inner_glow_width = 24.0",
    'overlay_color = Color("#ff0000ff")',
    "overlay_pattern = DepthFXStyle.Pattern.STRIPES",
    "overlay_pattern_size = 6.0",
    "overlay_pattern_angle = 30.0",
    "overlay_pattern_spin = 90.0",
    "overlay_pattern_scroll.x = 26.0",
    "overlay_pattern_scroll.y = -34.0",
    "overlay_pattern_follows = true",
  ];
  lines.forEach((line) => assert.ok(script.includes(`\nstyle.${line}\n`), `${line} is not in\n${script}`));
});

test("a hole's controls change the picture, and its code is accepted", async (t) => {
  const page = await openWithoutMultisampling(t, "cut-out", CLIPBOARD);
  await assertEachChangesThePicture(page, {
    "Hole radius": 3,
    Edge: "Dithered",
    "Edge width": 0.8,
    Rim: "#00ffff",
    "Rim width": 0.5,
    Cap: "#ff00ff",
    "Kept slope": 0,
  });
  await set(page, "Opens in", 1);
  await set(page, "Hidden share", 0.7);
  const style = JSON.parse(await copy(page, "Scene JSON"));
  const cutout = {
    radius: 3,
    edge: "dithered",
    edge_width: 0.8,
    rim_color: "#00ffff",
    rim_width: 0.5,
    cap_color: "#ff00ff",
    ease: 1,
    threshold: 0.7,
    floor_slope: 0,
  };
  assert.deepEqual(style.cutout, cutout);
  assert.deepEqual((await runForThree(await copy(page, "Three.js"))).options, style);
  const script = await copy(page, "Godot");
  assert.deepEqual(
    [...script.matchAll(/^style\.cutout_(\w+) = /gm)].map(([, name]) => name),
    Object.keys(cutout),
  );
  assert.match(script, /^style.cutout_edge = 0$/m);
  assert.match(script, /^style.cutout_floor_slope = 0.0$/m);
  const condition = "player_cutout.radius == 3 && player_cutout.floor_slope == DFX_LEVEL_FLOORS && player_style.size";
  assertAccepted(await copy(page, "C"), condition, { styles: { style }, objects: [{ shape: "box", style: "style" }] });
});

test("each look of the gallery is a preset that outlasts a reload, and Back undoes one", async (t) => {
  const { styles } = JSON.parse(readFileSync(new URL("../examples/gallery.json", BUILD)));
  const page = await openDemo(t, shared.browser, "see-through", COARSE);
  await press(page, "Scene JSON");
  const shown = async () =>
    JSON.parse(await page.locator("#code").textContent(), (_, value) => (value === "solid" ? undefined : value));
  assert.equal(await page.locator("#looks button").count(), 10);
  for (const [name, keys] of Object.entries(styles)) {
    const before = page.url();
    await press(page, name[0].toUpperCase() + name.slice(1));
    assert.deepEqual(await shown(), keys);
    await page.waitForURL((url) => url.href !== before);
    await page.evaluate(() => dispatchEvent(new Event("hashchange")));
    assert.deepEqual(await shown(), keys);
  }
  const opened = await picture(page);
  await page.reload();
  assert.equal(countChanged(opened, await picture(page)), 0);
  await set(page, "Hole radius", 0);
  assert.ok(countChanged(opened, await picture(page)) > 200, "the last look opened no hole");
  await page.goBack();
  await press(page, "Scene JSON");
  await page.getByText("world_width").waitFor();
  assert.deepEqual(await shown(), styles.cartoon);
});

test("Godot's copy has the shader for particles, for a shield and for water", async (t) => {
  const page = await openDemo(t, shared.browser, "shield", { ...CLIPBOARD, ...COARSE });
  for (const [demo, shader] of [
    ["Shield", "unlit"],
    ["Soft particles", "particles"],
    ["Water", "water"],
  ]) {
    await page.locator("nav").getByRole("button", { name: demo }).click();
    assert.match(await copy(page, "Godot"), new RegExp(`materials/${shader}\\.gdshader`));
  }
});

test("overlap's controls change the picture, and its code is accepted", async (t) => {
  const page = await openWithoutMultisampling(t, "water", { ...CLIPBOARD, ...COARSE });
  await assertEachChangesThePicture(page, {
    Surface: "#400060",
    "Foam, or contact": "#ffff00",
    Distance: 3,
    Measure: "Ray",
    Curve: "Wide",
    "Pattern size": 1.5,
    "Shallow water": "#ff4000",
    Clarity: 0.3,
    Look: "Night vision",
  });
  const keys = JSON.parse(await copy(page, "Scene JSON"));
  assert.equal(keys.overlap.look, "night-vision");
  const c = await copy(page, "C");
  const [, name] = c.match(/^dfx_overlap (\w+)/);
  const condition = `${name}.distance == 3 && ${name}.look == DFX_LOOK_NIGHT_VISION`;
  assertAccepted(c, condition, { objects: [{ shape: "plane", ...keys }] });
});

test("Clarity follows Distance until it is set, and a copied shield is unlit and two-sided", async (t) => {
  const page = await openDemo(t, shared.browser, "shield", { ...CLIPBOARD, ...COARSE });
  await set(page, "Distance", 3);
  assert.equal(await control(page, "Clarity").inputValue(), "6");
  const keys = JSON.parse(await copy(page, "Scene JSON"));
  assert.ok(keys.unlit && keys.overlap.both_sides);
  const { options, material } = await runForThree(await copy(page, "Three.js"));
  assert.deepEqual(options, { ...keys.overlap, unlit: true });
  const alpha = Math.round(material.opacity * 255).toString(16);
  assert.equal(`#${material.color.getHexString()}${alpha.padStart(2, "0")}`, keys.color.padEnd(9, "f"));
  const c = await copy(page, "C");
  assertAccepted(c, `${c.match(/^dfx_overlap (\w+)/)[1]}.distance == 3`, { objects: [{ shape: "sphere", ...keys }] });
});

test("the ground's controls change the picture, and its code is accepted", async (t) => {
  const page = await openDemo(t, shared.browser, "snow", { ...CLIPBOARD, ...COARSE });
  await assertEachChangesThePicture(page, { Colour: "#a0ffa0", Material: "Mud" });
  const before = await picture(page);
  // All in one frame, since each lays the ground again.
  await page.locator("#settings [type=range]").evaluateAll((sliders) => {
    for (const slider of sliders) {
      slider.stepUp(5);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  assert.ok(countChanged(before, await picture(page)) > 200);
  const keys = JSON.parse(await copy(page, "Scene JSON"));
  assert.equal(Object.keys(keys.snow).length, 9);
  assert.deepEqual((await runForThree(await copy(page, "Three.js"))).options, keys.snow);
  const condition = "ground.preset == DFX_FIELD_MUD && ground.repose_angle == 50 && ground_color[1] == 1";
  assertAccepted(await copy(page, "C"), condition, { objects: [{ shape: "plane", ...keys }] });
});

test("the view's controls change the picture, and the kind of depth buffer does not", async (t) => {
  const page = await openWithoutMultisampling(t, "outline", COARSE);
  await press(page, "View");
  const standard = await picture(page);
  for (const depth of ["Reversed", "Infinite", "Logarithmic"]) {
    await set(page, "Depth buffer", depth);
    assert.ok(countChanged(standard, await picture(page)) < 0.005 * standard.width * standard.height, depth);
  }
  await set(page, "Tracks", false);
  await page.getByText("Off under View: Tracks").waitFor();
  await assertEachChangesThePicture(page, { Intensity: 0.3, "Debug view": true, Multisampling: true });
});

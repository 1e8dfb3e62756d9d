import * as THREE from "three";

import { composeWithThrees } from "./composers.js";
import { watchObjects } from "./context.js";
import { BLACK, BLUE, FILL, GREY, LIME, ORANGE, RED, UNIT, WHITE } from "./studio.js";
import { box, flat, openMarkedCube } from "./studio.js";
import { check, near, nextTask, refuses, test } from "./testing.js";

const { styles: GALLERY } = await (await fetch("gallery.json")).json();

const mix = (under, over, share) => under.map((value, i) => value + (over[i] - value) * share);

async function openCube(style, options) {
  const studio = await openMarkedCube();
  studio.fx.time = 0;
  studio.show = (next, seconds = 0) => {
    studio.fx.time = seconds;
    studio.fx.highlight(studio.cube, next, options);
    return studio.shoot();
  };
  studio.atTime = (seconds, x = 0.25) => {
    studio.fx.time = seconds;
    studio.shoot();
    return studio.at(x, 0);
  };
  studio.show(style);
  return studio;
}

/** From the top left, as an image has them: red, lime, white, and a colour that a wrong decoding would change. */
function quarters() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pixels = Uint8ClampedArray.from([RED, LIME, WHITE, ORANGE].flatMap((color) => [...color, 255]));
  canvas.getContext("2d").putImageData(new ImageData(pixels, 2), 0, 0);
  return Object.assign(new THREE.CanvasTexture(canvas), { magFilter: THREE.NearestFilter });
}

test("each style of the gallery is taken as it is, and draws a look of its own", async () => {
  const studio = await openCube({});
  const seen = new Set([studio.pixels.join()]);
  Object.values(GALLERY).forEach((style) => seen.add(studio.show(style).join()));
  near(seen.size, 11);
  studio.show(GALLERY.hit);
  near(studio.at(0.1, 0), mix(BLUE, [0xff, 0x28, 0x18], 0xc0 / 255), 12);
  studio.show(GALLERY.selection);
  near([...studio.at(0.5, 0, 1.5).slice(0, 3), ...studio.at(0.5, 0, 4)], [...BLACK, 0x50, 0xff, 0x70], 8);
});

test("an overlay covers the visible half, and an inner glow the inside of the edge", async () => {
  const studio = await openCube({ overlay: { color: "lime" } });
  near(studio.count(LIME), (UNIT * UNIT) / 2, UNIT);
  near(studio.at(-0.25, 0), GREY);
  studio.show({ inner_glow: { color: "lime", hidden_color: "red", width: 4 } });
  check(studio.at(0.5, 0, -0.5)[1] > 128, `the visible edge is ${studio.at(0.5, 0, -0.5)}`);
  check(studio.at(-0.5, 0, 0.5)[0] > 190, `the hidden edge is ${studio.at(-0.5, 0, 0.5)}`);
  near(studio.at(0.5, 0, -5.5), BLUE, 2);
  near(studio.at(0.5, 0, 1.5), BLACK, 2);
});

test("a width in the world keeps within its limits, and a far subject stops showing through", async () => {
  const studio = await openCube({});
  const width = (outline) => {
    studio.show({ outline: { color: "lime", ...outline } });
    return [...Array(20).keys()].filter((i) => studio.at(0.5, 0, i + 0.5)[1] > 128).length;
  };
  near(width({ world_width: 0.25 }), 0.25 * UNIT);
  near(width({ world_width: 0.25, width: 3 }), 3);
  near(width({ world_width: 0.01, min_width: 4 }), 4);
  for (const [max_distance, fade_distance, share] of [
    [20, 1, 1],
    [12, 4, 0.5],
    [9, 1, 0],
  ]) {
    studio.show({ ...FILL, max_distance, fade_distance });
    near(studio.at(-0.25, 0), mix(GREY, ORANGE, share), 3);
  }
});

for (const [name, x] of [
  ["fill", -0.5],
  ["overlay", 0],
]) {
  test(`the pattern of the ${name} scrolls, turns, spins and follows`, async () => {
    const studio = await openCube({});
    const cells = (layout, seconds, shift = 0) => {
      studio.show({ [name]: { color: "lime", pattern: "stripes", size: 4, ...layout } }, seconds);
      return Array.from(
        { length: 36 },
        (_, i) => studio.at(x, 0.05 * Math.floor(i / 6) + 0.01, 1.5 + (i % 6) + shift)[1],
      );
    };
    const differ = (one, other) =>
      check(
        one.some((value, i) => Math.abs(value - other[i]) > 60),
        "they are alike",
      );
    const still = cells({ scroll: [1, 0] }, 0);
    near(cells({ scroll: [1, 0] }, 2, 2), still, 2);
    differ(cells({ scroll: [1, 0] }, 2), still);
    near(cells({ spin: 30 }, 3), cells({ spin: 90 }, 1), 2);
    differ(cells({ spin: 30 }, 3), cells({ spin: 30 }, 0));
    differ(cells({ angle: 90 }, 0), still);
    const followed = cells({ follow: true }, 0);
    studio.cube.position.x = studio.wall.position.x + 4 + 2 / UNIT;
    studio.wall.position.x += 2 / UNIT;
    near(cells({ follow: true }, 0, 2), followed, 2);
  });
}

test("a shape that a shader may move takes the looks that need its centre", async () => {
  const studio = await openCube({});
  Object.assign(studio.cube, { frustumCulled: false, material: new THREE.ShaderMaterial() });
  studio.show({ ...FILL, max_distance: 12, fade_distance: 4 });
  near(studio.at(-0.25, 0), mix(GREY, ORANGE, 0.5), 3);
});

test("a texture is upright and has its own colours on the canvas and in a target, follows changes, and is freed", async () => {
  const studio = await openCube({});
  const texture = quarters();
  const checkQuarters = (first) =>
    [first, LIME, WHITE, ORANGE].forEach((color, i) =>
      near(studio.at(i % 2 ? 0.35 : 0.15, i < 2 ? -0.15 : -0.35), color, 3),
    );
  const style = { overlay: { color: "white", texture, size: 10 } };
  for (const space of [THREE.NoColorSpace, THREE.SRGBColorSpace]) {
    Object.assign(texture, { colorSpace: space, needsUpdate: true });
    studio.show(style);
    checkQuarters(RED);
  }
  texture.image.getContext("2d").fillRect(0, 0, 1, 1);
  texture.needsUpdate = true;
  studio.shoot();
  checkQuarters(BLACK);
  studio.draw = composeWithThrees(studio, 0, false);
  studio.fx.afterPasses = false;
  studio.shoot();
  checkQuarters(BLACK);
  const alive = watchObjects(studio.gl, ["Texture"]);
  const other = quarters();
  studio.show({ overlay: { color: "white", texture: other } });
  const count = () => [...alive.values()].filter((kind) => kind === "createTexture").length;
  const held = count();
  other.dispose();
  near(count(), held - 1);
});

test("a texture that has yet to load draws nothing, and a fifth is refused", async () => {
  const texture = new THREE.Texture();
  const studio = await openCube({ overlay: { color: "white", texture, size: 10 } });
  near(studio.at(0.15, -0.15), BLUE);
  Object.assign(texture, { image: quarters().image, magFilter: THREE.NearestFilter, needsUpdate: true });
  studio.shoot();
  near(studio.at(0.15, -0.15), RED, 3);
  const textured = (color = BLACK) => ({
    fill: {
      color: "white",
      texture: Object.assign(new THREE.DataTexture(Uint8Array.of(...color, 255)), { needsUpdate: true }),
    },
  });
  const colors = [LIME, ORANGE, WHITE];
  const others = [1, 2, 3].map((x) => studio.add(box(-x - 0.5, 0, 0)));
  others.forEach((other) => studio.fx.highlight(other, textured()));
  others.forEach((other, i) => studio.fx.highlight(other, textured(colors[i])));
  await refuses(() => studio.fx.highlight(studio.wall, textured()), /may have 4 in all/);
  studio.shoot();
  near(studio.at(0.15, -0.15), RED, 3);
  others.forEach((other, i) => near(studio.at(other.position.x, 0), colors[i], 2));
});

test("objects and instances that share a style have an opacity each", async () => {
  const studio = await openCube(FILL, { opacity: 0.25 });
  const crowd = studio.add(new THREE.InstancedMesh(studio.cube.geometry, flat("blue"), 2));
  [1, 0.5].forEach((opacity, instance) => {
    crowd.setMatrixAt(instance, new THREE.Matrix4().setPosition(-3.2 + 1.5 * instance, 0, 0));
    studio.fx.highlight(crowd, FILL, { instance, opacity });
  });
  studio.shoot();
  near(studio.at(-0.25, 0), mix(GREY, ORANGE, 0.25), 2);
  near(studio.at(-3.2, 0), ORANGE, 2);
  near(studio.at(-1.7, 0), mix(GREY, ORANGE, 0.5), 2);
  studio.fx.fade(crowd, 0, { instance: 0, seconds: 2 });
  near(studio.atTime(1.5, -3.2), mix(GREY, ORANGE, 0.25), 2);
  near(studio.at(-1.7, 0), mix(GREY, ORANGE, 0.5), 2);
  studio.fx.flash(crowd, { instance: 1, color: "red" });
  studio.wall.visible = false;
  studio.shoot();
  near([...studio.at(-1.7, 0).slice(0, 3), ...studio.at(-3.2, 0)], [...RED, ...BLUE], 2);
});

test("a fade takes its seconds at any frame rate, and turns round from where it is", async () => {
  const studio = await openCube({});
  const { fx, cube } = studio;
  for (const frames of [1, 6]) {
    fx.unhighlight(cube);
    for (let frame = 0; frame < frames; frame++) {
      fx.time = 10 + frame / frames;
      fx.highlight(cube, FILL, { fade: 2 });
      studio.draw();
    }
    near(studio.atTime(11, -0.25), mix(GREY, ORANGE, 0.5), 2);
  }
  fx.fade(cube, 0, { seconds: 1 });
  near(studio.atTime(11.5, -0.25), mix(GREY, ORANGE, 0.25), 2);
  near(studio.atTime(12, -0.25), GREY);
  fx.fade(cube, 1);
  near(studio.atTime(12.25, -0.25), ORANGE);
});

test("a flash shows in the next frame however late, and leaves the style as it was", async () => {
  const studio = await openCube(FILL, { opacity: 0.5 });
  const { fx, cube } = studio;
  for (const hidden of [mix(GREY, ORANGE, 0.5), GREY]) {
    fx.flash(cube, { color: "red", seconds: 1 });
    near(studio.atTime(20), RED, 2);
    near(studio.at(-0.25, 0), hidden, 2);
    near(studio.atTime(20.75), mix(BLUE, RED, 0.25), 2);
    near(studio.atTime(21), BLUE);
    near(studio.at(-0.25, 0), hidden, 2);
    fx.unhighlight(cube);
  }
  fx.time = null;
  fx.flash(cube, { seconds: 0.001 });
  await nextTask();
  studio.shoot();
  near(studio.at(0.25, 0), WHITE);
  await nextTask();
  studio.shoot();
  near(studio.at(0.25, 0), BLUE);
});

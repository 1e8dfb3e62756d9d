import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";

import { composeWithPmndrs, composeWithThrees } from "./composers.js";
import { BLACK, GREY, HEIGHT, LIME, MARKED, ORANGE, UNIT, WIDTH } from "./studio.js";
import { box, flat, openMarkedCube, openStudio } from "./studio.js";
import { check, near, nextTask, test } from "./testing.js";

async function checkFrames(studio) {
  for (let frame = 0; frame < 4; frame++) {
    studio.shoot();
    studio.checkMarkedCube();
    await nextTask();
  }
}

for (const samples of [0, 4]) {
  for (const [name, compose] of Object.entries({ "three's": composeWithThrees, "pmndrs's": composeWithPmndrs })) {
    test(`${name} composer with ${samples} samples and tone mapping shows a style's own colours in every frame`, async () => {
      const studio = await openMarkedCube();
      studio.usePerspective();
      studio.draw = compose(studio, samples);
      await checkFrames(studio);
      studio.fx.highlight(studio.cube, { fill: { color: "#ff000080" } });
      studio.shoot();
      near(studio.at(-0.25, 0)[1], studio.at(-3, 0)[1] / 2, 2);
    });
  }
}

test("with afterPasses off, highlights go through the composer", async () => {
  const studio = await openMarkedCube();
  studio.draw = composeWithThrees(studio, 0);
  studio.fx.afterPasses = false;
  studio.shoot();
  const [red, green, blue] = studio.at(-0.25, 0);
  check(red > 200 && green > 150 && blue > 10 && blue < 100, `${[red, green, blue]} is not orange after ACES`);
});

for (const [name, options] of Object.entries({
  "MSAA and a stencil": { antialias: true, stencil: true },
  "MSAA and logarithmic depth": { antialias: true, logarithmicDepthBuffer: true },
  "reversed depth": { reversedDepthBuffer: true },
  "its own HDR output": { antialias: true, outputBufferType: THREE.HalfFloatType },
})) {
  test(`a renderer with ${name} gives the same picture`, async () => {
    const studio = await openMarkedCube(options);
    if (options.reversedDepthBuffer && navigator.userAgent.includes("Chrome")) {
      check(studio.renderer.state.buffers.depth.getReversed(), "depth is not reversed");
    }
    studio.renderer.toneMapping = THREE.AgXToneMapping;
    await checkFrames(studio);
    studio.usePerspective();
    await checkFrames(studio);
    if (!options.outputBufferType) {
      studio.draw = composeWithThrees(studio, 4);
      await checkFrames(studio);
    }
  });
}

test("a line keeps its width in CSS pixels at any pixel ratio, from the first frame", async () => {
  const studio = await openMarkedCube();
  for (const ratio of [2, 1.5, 1]) {
    studio.renderer.setPixelRatio(ratio);
    studio.shoot();
    studio.checkMarkedCube();
    near([...Array(20).keys()].filter((i) => studio.at(0.5, 0, (i + 0.5) / ratio)[1] > 128).length, 4 * ratio);
  }
});

test("a render target with a depth texture and two outputs gets highlights in linear light", async () => {
  const studio = await openStudio();
  const twice = (color) =>
    new THREE.ShaderMaterial({
      glslVersion: THREE.GLSL3,
      fragmentShader: `layout(location = 0) out vec4 one; layout(location = 1) out vec4 two;
        void main() { one = two = vec4(${color}); }`,
    });
  studio.wall.material = twice("0.2, 0.2, 0.2, 1.0");
  studio.fx.highlight(studio.add(box(0, 0, 0, [1, 1, 1], twice("0.0, 0.0, 1.0, 1.0"))), MARKED);
  const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { count: 2, depthTexture: new THREE.DepthTexture() });
  const pixel = new Uint8Array(4);
  studio.renderer.setRenderTarget(target);
  for (const expected of [
    [255, 96, 0],
    [51, 51, 51],
  ].entries()) {
    studio.draw();
    studio.renderer.readRenderTargetPixels(target, WIDTH / 2 - 5, HEIGHT / 2, 1, 1, pixel, 0, expected[0]);
    near([...pixel], expected[1], 1);
    await nextTask();
  }
  target.dispose();
});

test("highlights keep to the viewport and the scissor", async () => {
  const studio = await openMarkedCube();
  const { renderer } = studio;
  const { draw } = studio;
  studio.draw = () => {
    renderer.setScissorTest(true);
    for (const left of [0, WIDTH / 2]) {
      renderer.setViewport(left, 0, WIDTH / 2, HEIGHT);
      renderer.setScissor(left, 0, WIDTH / 2, left ? HEIGHT / 2 : HEIGHT);
      draw();
    }
  };
  renderer.clear();
  studio.shoot();
  near(studio.count(ORANGE), (1.5 * UNIT * UNIT) / 4);
  near(studio.at(1.9, -0.25), ORANGE);
  near(studio.at(1.9, 0.25), BLACK);
});

test("a scene that is not sorted, or is cleared, keeps its highlights and gains no child", async () => {
  const studio = await openMarkedCube();
  studio.renderer.sortObjects = false;
  studio.scene.clear().add(studio.cube, studio.wall);
  studio.shoot();
  studio.checkMarkedCube();
  near(studio.scene.children.length, 2);
});

test("a mirror and a pass with an override material get no highlights", async () => {
  const studio = await openMarkedCube();
  studio.usePerspective();
  const mirror = studio.add(new Reflector(new THREE.PlaneGeometry(30, 30), { textureWidth: 128, textureHeight: 128 }));
  mirror.position.z = -20;
  studio.cube.position.x = 2;
  studio.shoot();
  near(studio.at(2.5, 0, 2), LIME);
  near([...Array(20).keys()].filter((i) => studio.at(0, 0, i + 1)[1] > 20 && studio.at(0, 0, i + 1)[0] < 20).length, 0);
  check(studio.at(0.4, 0)[2] > 100, "the mirror shows no cube");
  studio.scene.overrideMaterial = flat("gray");
  studio.shoot();
  studio.scene.overrideMaterial = null;
  near(studio.at(2.5, 0, 2), GREY);
  mirror.dispose();
});

test("three draws as before whatever state its materials need", async () => {
  const studio = await openMarkedCube({ stencil: true });
  const { renderer, fx } = studio;
  const crowd = studio.add(new THREE.InstancedMesh(studio.cube.geometry, studio.cube.material, 1));
  fx.highlight(crowd, MARKED, { instance: 0 });
  const image = new OffscreenCanvas(3, 2);
  Object.assign(image.getContext("2d"), { fillStyle: "#ff000080" }).fillRect(0, 0, 2, 1);
  const map = Object.assign(new THREE.CanvasTexture(image), { premultiplyAlpha: true });
  const after = new THREE.Scene();
  const kinds = [
    { map, transparent: true },
    { blending: THREE.AdditiveBlending, side: THREE.BackSide, dithering: true },
    { stencilWrite: true, stencilRef: 3, stencilZPass: THREE.ReplaceStencilOp, colorWrite: false },
    { stencilWrite: true, stencilRef: 3, stencilFunc: THREE.EqualStencilFunc, depthFunc: THREE.AlwaysDepth },
    { transparent: true, opacity: 0.5, premultipliedAlpha: true },
  ];
  const { draw } = studio;
  studio.draw = () => {
    map.needsUpdate = true;
    draw();
    renderer.render(after, studio.camera);
  };
  for (const first of kinds.keys()) {
    after.clear().add(...kinds.map((kind, i) => box(0.6 * i - 1, 0.2 * i, 0, [1, 1, 1], flat("orange", kind))));
    after.children[first].renderOrder = -1;
    fx.enabled = false;
    const plain = studio.shoot();
    fx.enabled = true;
    check(
      studio.shoot().every((value, at) => value === plain[at]),
      `material ${first} changed`,
    );
    check(studio.count(BLACK) < WIDTH * HEIGHT - 2 * UNIT * UNIT, "little was drawn");
  }
});

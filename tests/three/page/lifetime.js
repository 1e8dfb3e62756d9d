import { DepthFX } from "depthfx/three";
import * as THREE from "three";

import { loseAndRestore, watchObjects } from "./context.js";
import { FILL, MARKED, ORANGE, box, makeRenderer, openMarkedCube, openStudio } from "./studio.js";
import { check, near, nextTask, test, until } from "./testing.js";

test("frames and marks that come and go hold no more on the GPU, and dispose frees all", async () => {
  const renderer = makeRenderer();
  const { render } = renderer;
  const [scene, camera] = [new THREE.Scene(), new THREE.OrthographicCamera(-4, 4, 2, -2, -5, 5)];
  const cube = box(0, 0, 0);
  const crowd = new THREE.InstancedMesh(cube.geometry, cube.material, 1);
  const target = new THREE.WebGLRenderTarget(64, 64);
  target.texture.name = "EffectComposer.Buffer";
  const draw = () => [target, null].forEach((each) => (renderer.setRenderTarget(each), renderer.render(scene, camera)));
  scene.add(cube, crowd);
  draw();
  const alive = watchObjects(renderer.getContext());
  const fx = await DepthFX.create(renderer, scene);
  const lasting = () => [...alive.values()].filter((kind) => !/Sync|createBuffer/.test(kind)).length;
  let steady;
  for (let round = 0; round < 6; round++) {
    const passing = new THREE.InstancedMesh(cube.geometry, cube.material.clone(), 2);
    scene.add(passing);
    fx.highlight(passing, MARKED, { instance: 1 });
    fx.highlight(cube, MARKED);
    fx.highlight(crowd, MARKED, { instance: 0 });
    fx.visibility(cube);
    draw();
    passing.removeFromParent().dispose();
    passing.material.dispose();
    await nextTask();
    steady = round === 2 ? lasting() : steady;
  }
  check(steady > 10, "nothing was counted");
  near(lasting(), steady);
  fx.dispose();
  fx.dispose();
  [cube.geometry, crowd].forEach((each) => each.dispose());
  check(alive.size === 0, `${[...alive.values()]} are left`);
  check(renderer.render === render, "render is still wrapped");
});

test("an object that is disposed of loses its highlight, and one that is dropped is not held", async () => {
  const studio = await openMarkedCube();
  studio.cube.dispose();
  studio.shoot();
  near(studio.count(ORANGE), 0);
  const dropped = (() => {
    const cube = studio.add(new THREE.Mesh(studio.cube.geometry, studio.cube.material));
    studio.fx.highlight(cube, FILL);
    studio.fx.block(cube);
    studio.draw();
    return new WeakRef(cube.removeFromParent());
  })();
  // Only Chromium can be told to collect.
  if (navigator.userAgent.includes("Chrome")) {
    studio.draw();
    await nextTask();
    await globalThis.gc({ type: "major", execution: "async" });
    check(!dropped.deref(), "the object is still held");
  }
});

test("highlights and measurements come back after a lost context", async () => {
  const studio = await openMarkedCube({});
  await until(studio.draw, () => studio.fx.visibility(studio.cube));
  await loseAndRestore(studio);
  studio.shoot();
  studio.checkMarkedCube();
  near((await until(studio.draw, () => studio.fx.visibility(studio.cube))).hidden, 0.5);
});

test("two instances share a renderer, and either may go first", async () => {
  const studio = await openStudio();
  const other = new THREE.Scene().add(studio.wall.clone());
  const fx = await DepthFX.create(studio.renderer, other);
  const cube = box(-2, 0, 0);
  other.add(cube);
  fx.highlight(cube, FILL);
  studio.fx.highlight(studio.add(box(0, 0, 0)), MARKED);
  const { draw } = studio;
  studio.draw = () => studio.renderer.render(other, studio.camera);
  studio.shoot();
  near(studio.at(-2, 0), ORANGE);
  fx.dispose();
  studio.draw = draw;
  studio.shoot();
  studio.checkMarkedCube();
});

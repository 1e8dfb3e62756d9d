import { Ground } from "depthfx/three/ground.js";
import * as THREE from "three";

import { loseAndRestore, watchObjects } from "./context.js";
import { BLACK, box, flat, openStudio } from "./studio.js";
import { afterwards, check, near, refuses, test, until } from "./testing.js";

const DEPTH = 0.4;
const SNOW = { depth: DEPTH, cell_size: 0.04, roughness: 0, color: "white" };
const point = (x, z) => new THREE.Vector3(x, 0, z);

/** Seen from above, with -Z at the top: a floor at y = 0, under a sun that stands 45 degrees high towards +X. */
async function openSnow(options) {
  const studio = await openStudio(options);
  studio.wall.visible = false;
  studio.camera.position.set(0, 10, 0);
  studio.camera.rotation.x = -Math.PI / 2;
  studio.sun = studio.add(new THREE.DirectionalLight("white", 2));
  studio.sun.position.set(5, 5, 0);
  studio.floor = studio.add(new THREE.Mesh(new THREE.PlaneGeometry(7, 5), new THREE.MeshStandardMaterial()));
  studio.floor.rotation.x = -Math.PI / 2;
  studio.ground = await Ground.create(studio.fx, studio.floor, SNOW);
  studio.ground.autoAdvance = false;
  afterwards(() => studio.ground.dispose());
  return studio;
}

/** Stands a unit cube 0.3 deep in the layer until that has a dent, and takes it away. */
async function stamp(studio, x, z, id) {
  const cube = studio.add(box(x, 0.6, z));
  studio.ground.press(cube, id);
  await until(studio.draw, () => studio.ground.query(point(x, z)).dent > 0.2);
  cube.removeFromParent();
  near(studio.ground.query(point(x, z)).position.y, 0.1, 0.01);
}

/** A sheet between the dent's floor and the top of the layer shows in the dent alone, if the depth is the dent's. */
function checkDent(studio, x) {
  const sheet = studio.add(box(0, 0.2, 0, [6, 0.01, 3], flat("red")));
  studio.shoot();
  sheet.removeFromParent();
  near(studio.at(x, 0), [255, 0, 0]);
  near(studio.count([255, 0, 0]), 20 * 20, 90);
}

test("an object dents the ground with its shape, and the dent has depth and shade", async () => {
  const studio = await openSnow();
  const { ground } = studio;
  near(ground.query(point(1, 0)).position.y, DEPTH, 0.001);
  check(ground.query(point(9, 0)) === undefined, "there is a layer beyond the mesh");
  await stamp(studio, 1, 0, 7);
  ground.advance(2);
  const { actor, age } = ground.query(point(1, 0));
  near([actor, age], [7, 2], 0.02);
  near(ground.query(point(-1, 0)).dent, 0);
  check(ground.query(point(1.6, 0)).dent < 0, "there is no rim");
  checkDent(studio, 1);
  studio.shoot();
  const [shaded, lit] = [1.375, 0.8].map((x) => studio.at(x, 0)[0]);
  check(shaded < lit - 20, `the shade of the dent's wall is ${shaded}, against ${lit}`);
  near(studio.at(3.75, 0), BLACK);
});

test("an object off screen presses too, until it is lifted, and tracks ride on the mesh", async () => {
  const studio = await openSnow();
  const { ground, camera, floor } = studio;
  const cube = studio.add(box(-2, 0.6, 0));
  camera.position.x = 20;
  ground.press(cube);
  ground.lift(cube);
  await stamp(studio, 1, 0);
  near(ground.query(point(-2, 0)).dent, 0);
  cube.removeFromParent();
  camera.position.x = 0;
  floor.position.x = -0.5;
  checkDent(studio, 0.5);
  near(ground.query(point(0.1, 0)).dent, 0.3, 0.02);
});

test("tracks are saved, refill and are loaded, and a damaged save changes nothing", async () => {
  const studio = await openSnow();
  const { ground } = studio;
  await stamp(studio, 1, 0);
  const save = ground.save();
  ground.set({ ...SNOW, refill: 0.1 });
  ground.advance(1);
  near(ground.query(point(1, 0)).dent, 0.2, 0.01);
  await refuses(() => ground.load(save.slice(0, -9)), /^depthfx: .*save/);
  near(ground.query(point(1, 0)).dent, 0.2, 0.01);
  ground.advance(10);
  ground.load(save.buffer);
  near(ground.query(point(1, 0)).dent, 0.3, 0.01);
  checkDent(studio, 1);
});

test("the ground takes three's light, shadow and fog", async () => {
  const studio = await openSnow({});
  const { renderer, sun, floor, scene } = studio;
  const shade = studio.add(box(3, DEPTH + 3, 0, [1, 0.01, 1]));
  renderer.shadowMap.enabled = sun.castShadow = shade.castShadow = floor.receiveShadow = true;
  shade.material.shadowSide = THREE.DoubleSide;
  sun.color.set("red");
  studio.shoot();
  // The shadow lies on the layer's top, from -0.5 to 0.5. On the hard ground it would lie 0.4 further left.
  [-0.35, 0.35].forEach((x) => near(studio.at(x, 0), BLACK, 2));
  [-0.65, 0.65].forEach((x) => near(studio.at(x, 0), [178, 0, 0], 30));
  scene.fog = new THREE.Fog("lime", 0, 2 * (10 - DEPTH));
  studio.shoot();
  near(studio.at(0, 0), [0, 128, 0], 2);
});

for (const [name, options] of Object.entries({
  "MSAA and logarithmic depth": { antialias: true, logarithmicDepthBuffer: true },
  "reversed depth": { reversedDepthBuffer: true },
})) {
  test(`the ground is the same with ${name}`, async () => {
    const studio = await openSnow(options);
    studio.usePerspective();
    studio.camera.position.set(0, 9.7, 0);
    studio.camera.rotation.x = -Math.PI / 2;
    await stamp(studio, 1, 0);
    checkDent(studio, 1);
  });
}

test("tracks outlast a lost context, and dispose bares the mesh and frees all", async () => {
  const studio = await openSnow({});
  await stamp(studio, 1, 0);
  await loseAndRestore(studio);
  const alive = watchObjects(studio.gl, ["Framebuffer", "Texture", "Sampler"]);
  checkDent(studio, 1);
  await stamp(studio, -1, 0);
  const before = alive.size;
  studio.ground.dispose();
  // three's own table for standard materials stays.
  check(before > 2 && alive.size <= 1, `${[...alive.values()]} are left`);
  check(!Object.hasOwn(studio.floor.material, "onBeforeCompile"), "the material is changed");
  await refuses(() => studio.ground.query(point(0, 0)), /disposed/);
});

test("a bad setting of the ground throws an error that names it", async () => {
  const { fx, ground, floor, wall } = await openSnow();
  const upright = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshStandardMaterial());
  await refuses(() => ground.set({ preset: "ice" }), /ground\.preset is "ice"/);
  await refuses(() => ground.set({ ...SNOW, depth: 100 }), /ground\.depth is 100/);
  await refuses(() => ground.set({ ...SNOW, cell_size: 0 }), /ground\.cell_size is 0/);
  await refuses(() => ground.press(wall, 1.5), /id is 1\.5/);
  await refuses(() => ground.advance(-1), /seconds is -1/);
  await refuses(() => ground.load("tracks"), /save is "tracks"/);
  await refuses(() => Ground.create(fx, wall), /mesh\.material .*MeshStandardMaterial/);
  await refuses(() => Ground.create(fx, floor), /has a layer already/);
  await refuses(() => Ground.create(fx, upright), /^depthfx: .*up/);
  near(ground.query(point(0, 0)).position.y, DEPTH, 0.001);
});

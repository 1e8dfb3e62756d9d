import { Overlap } from "depthfx/three/overlap.js";
import * as THREE from "three";

import { loseAndRestore, watchObjects } from "./context.js";
import { BLACK, BLUE, RED, UNIT, box, flat, openStudio } from "./studio.js";
import { composeWithPmndrs, composeWithThrees } from "./composers.js";
import { afterwards, check, near, refuses, test } from "./testing.js";

const REDDEN = { color: "red", distance: 4 };
const toSRGB = (...linear) => Object.values(new THREE.Color(...linear).convertLinearToSRGB()).slice(1);
/** Blue, with a share of red in linear light. */
const reddened = (share) => toSRGB(share, 0, 1 - share).map((value) => 255 * value);

/** A blue pane at z = 4.1 covers the picture. The wall's face is 1 behind it, and a step's at x = 1 is 3 behind. */
async function openPane(options, material = flat("blue")) {
  const studio = await openStudio(options);
  studio.overlap = await Overlap.create(studio.fx);
  studio.overlap.time = 0;
  studio.pane = studio.add(new THREE.Mesh(new THREE.PlaneGeometry(9, 5), material));
  studio.pane.position.z = 4.1;
  studio.step = studio.add(box(1, 0, 0.6, [1, 9, 1]));
  studio.overlap.apply(material, REDDEN);
  afterwards(() => studio.overlap.dispose());
  return studio;
}

function checkPane(studio, tolerance = 2) {
  studio.shoot();
  near(studio.at(-2, 0), reddened(0.75), tolerance);
  near(studio.at(1, 0), reddened(0.25), tolerance);
  near(studio.at(3, 0), BLUE, tolerance);
}

test("overlap colours a surface by the gap behind it, and its words reach the picture", async () => {
  const studio = await openPane();
  const show = (settings) => (studio.overlap.apply(studio.pane.material, { ...REDDEN, ...settings }), studio.shoot());
  checkPane(studio);
  show({ curve: "narrow" });
  near(studio.at(-2, 0), reddened(0.75 ** 2), 2);
  show({ distance: 2 });
  near([...studio.at(-2, 0).slice(0, 3), ...studio.at(1, 0)], [...reddened(0.5), ...BLUE], 2);
  show({ measure: "vertical" });
  near(studio.at(1, 0), RED, 2);
  show({ enabled: false });
  near(studio.at(-2, 0), BLUE);
  show({});
  studio.usePerspective();
  checkPane(studio);
});

test("overlap on a standard material takes three's light, shadow and fog", async () => {
  const studio = await openPane({}, new THREE.MeshStandardMaterial({ color: "blue" }));
  const sun = studio.add(new THREE.DirectionalLight("white", Math.PI));
  sun.position.set(0, 0, 20);
  // Light of this strength gives a matte surface its own colour, and a little gloss.
  studio.shoot();
  near(studio.at(-2, 0), reddened(0.75).with(1, 25), 12);
  near(studio.at(1, 0), reddened(0.25).with(1, 25), 12);
  const shade = studio.add(box(-2, 0, 15));
  studio.renderer.shadowMap.enabled = sun.castShadow = shade.castShadow = studio.pane.receiveShadow = true;
  studio.shoot();
  near(studio.at(-2, 0), BLACK, 2);
  studio.scene.fog = new THREE.Fog("lime", 0, 2 * (10 - 4.1));
  studio.shoot();
  near(studio.at(-2, 0), [0, 128, 0], 2);
});

test("what is left out makes no overlap, and a dry volume has no surface", async () => {
  const studio = await openPane();
  const { overlap, step } = studio;
  const hull = studio.add(new THREE.Object3D());
  hull.position.set(3, 0, 4);
  overlap.leaveOut(step);
  overlap.addVolume(hull);
  studio.shoot();
  near(studio.at(-2, 0), reddened(0.75), 2);
  near(studio.at(1, 0), BLUE);
  near(studio.count(BLACK), UNIT * UNIT);
  near(step.renderOrder, 0);
  overlap.addVolume(hull, { shape: "sphere" });
  studio.shoot();
  near(studio.count(BLACK), Math.PI * (0.5 ** 2 - 0.1 ** 2) * UNIT * UNIT, UNIT);
  [step, hull].forEach((each) => overlap.remove(each));
  checkPane(studio);
});

test("a soft sprite fades where it meets the scene", async () => {
  const studio = await openPane();
  const puff = studio.add(new THREE.Sprite(new THREE.SpriteMaterial({ color: "white" })));
  studio.pane.visible = false;
  studio.wall.material.color.set("black");
  studio.overlap.apply(puff.material, { preset: "soft-particles", curve: "linear" });
  puff.position.z = 3.35;
  studio.shoot();
  near([studio.at(-0.25, 0)[0], studio.at(0.25, 0)[0]], [255 / 4, 255], 2);
});

for (const [name, options] of Object.entries({
  MSAA: { antialias: true },
  "logarithmic depth": { logarithmicDepthBuffer: true },
  "reversed depth": { reversedDepthBuffer: true },
})) {
  test(`overlap is the same with ${name}, and through both composers`, async () => {
    const studio = await openPane(options);
    studio.usePerspective();
    checkPane(studio);
    for (const compose of [composeWithThrees, composeWithPmndrs]) {
      studio.draw = compose(studio, options.antialias ? 4 : 0, false);
      checkPane(studio);
    }
  });
}

test("overlap comes back after a lost context, and dispose restores the material and frees all", async () => {
  const studio = await openPane({});
  const { material } = studio.pane;
  checkPane(studio);
  await loseAndRestore(studio);
  const alive = watchObjects(studio.gl, ["Framebuffer", "Texture", "Sampler"]);
  checkPane(studio);
  check(alive.size > 0, "nothing was counted");
  studio.overlap.dispose();
  check(alive.size === 0, `${[...alive.values()]} are left`);
  check(!material.transparent && material.depthWrite && !Object.hasOwn(material, "onBeforeCompile"), "it is changed");
  studio.shoot();
  near(studio.at(-2, 0), BLUE);
  await refuses(() => studio.overlap.apply(material, REDDEN), /disposed/);
});

test("a bad setting of overlap throws an error that names it, and changes nothing", async () => {
  const studio = await openPane();
  const { overlap, pane } = studio;
  await refuses(() => overlap.apply(pane.material, { preset: "lava" }), /overlap\.preset is "lava"/);
  await refuses(() => overlap.apply(pane.material, { distance: 0 }), /overlap\.distance is 0/);
  await refuses(() => overlap.apply(pane.material, { foam: 1 }), /overlap\.foam is no option/);
  await refuses(() => overlap.apply(pane.material), /overlap is undefined/);
  await refuses(() => overlap.apply(pane, REDDEN), /material .*THREE\.Material/);
  await refuses(() => overlap.apply(new THREE.ShaderMaterial(), REDDEN), /material is "ShaderMaterial"/);
  await refuses(() => overlap.addVolume(pane, { shape: "cone" }), /options\.shape is "cone"/);
  await refuses(() => Overlap.create(studio.renderer), /fx .*DepthFX/);
  const volumes = Array.from({ length: 17 }, () => new THREE.Object3D());
  await refuses(() => volumes.forEach((each) => overlap.addVolume(each)), /16 volumes/);
  checkPane(studio);
});

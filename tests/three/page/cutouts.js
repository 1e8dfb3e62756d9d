import { Cutouts } from "depthfx/three/cutout.js";
import { Overlap } from "depthfx/three/overlap.js";
import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { composeWithPmndrs, composeWithThrees } from "./composers.js";
import { loseAndRestore, watchObjects } from "./context.js";
import { BLUE, FILL, GREY, HEIGHT, LIME, ORANGE, RED, UNIT, WHITE, WIDTH, box, flat, openStudio } from "./studio.js";
import { afterwards, check, near, nextTask, refuses, test, until } from "./testing.js";

const HOLE = { radius: 1.5, edge_width: 0.001, floor_slope: 0, cap_color: "lime" };
/** The floor is kept up to 0.12 of the hero's height, which is this far under its middle. */
const FLOOR = 0.38;
/** In pixels: a circle without the segment under the floor. */
const AREA = UNIT ** 2 * (1.5 ** 2 * (Math.PI - Math.acos(FLOOR / 1.5)) + FLOOR * Math.sqrt(1.5 ** 2 - FLOOR ** 2));
const IN_WALL = new THREE.Vector3(-2, 0.2, 3.1);

/** The hero is behind the wall, and before a red one. Both walls may be cut. */
async function openRoom(options, cutout = HOLE) {
  const studio = await openStudio(options);
  const { fx } = studio;
  const cutouts = (studio.cutouts = await Cutouts.create(fx));
  afterwards(() => cutouts.dispose());
  studio.hero = studio.add(box(-2, 0, 0));
  studio.back = studio.add(box(0, 0, -2, [20, 20, 0.2], flat("red")));
  [studio.wall, studio.back].forEach((each) => cutouts.add(each));
  fx.highlight(studio.hero, { ...FILL, cutout });
  fx.time = 0;
  studio.step = (seconds = 0.3) => ((fx.time += seconds), studio.draw());
  studio.settle = async (isOpen = true, point = IN_WALL) => {
    await until(studio.step, () => cutouts.isCut(point) === isOpen);
    studio.step();
    studio.shoot();
  };
  /** For long enough that several measurements come back. */
  studio.wait = async () => {
    for (let frame = 0; frame < 12; frame++) {
      studio.step();
      studio.shoot();
      await nextTask();
    }
  };
  return studio;
}

function checkHole(studio) {
  near(studio.at(-2, 0.2), BLUE, 2);
  near(studio.at(-2, 1.2), RED, 2);
  near(studio.at(-2, 1.7), GREY, 2);
  near(studio.at(-2, -1), GREY, 2);
}

test("a hole has its radius, spares the floor and what is behind, stays open, and closes", async () => {
  const studio = await openRoom();
  studio.shoot();
  near(studio.at(-2, 0.2), ORANGE);
  await studio.settle();
  for (let frame = 0; frame < 8; frame++) {
    checkHole(studio);
    near(studio.count(RED) + studio.count(BLUE) - (WIDTH * HEIGHT) / 2, AREA, 0.03 * AREA);
    near(studio.at(-2, -0.45), ORANGE);
    await nextTask();
    studio.step();
    studio.shoot();
  }
  studio.hero.position.x = 0.6;
  await studio.settle(false, new THREE.Vector3(-0.3, 0.2, 3.1));
  near(studio.count(GREY), (WIDTH * HEIGHT) / 2);
});

test("a hole eases by the clock, whatever the count of frames", async () => {
  const studio = await openRoom(undefined, { ...HOLE, ease: 0.25 });
  for (const frames of [1, 5]) {
    studio.cutouts.enabled = true;
    await studio.settle();
    studio.cutouts.enabled = false;
    for (let frame = 0; frame < frames; frame++) {
      studio.step(0.125 / frames);
    }
    studio.shoot();
    near([...studio.at(-2, 0.67).slice(0, 3), ...studio.at(-2, 0.83)], [...RED, ...GREY]);
  }
});

test("what cannot be cut keeps the silhouette and opens no hole, nor does glass", async () => {
  const studio = await openRoom();
  studio.cutouts.remove(studio.wall);
  studio.cutouts.add(studio.add(box(-2, 0, 5, [3, 3, 0.1], flat("gray", { transparent: true, opacity: 0.01 }))));
  await studio.wait();
  check(!studio.cutouts.isCut(IN_WALL), "a hole opened");
  studio.cutouts.add(studio.wall);
  studio.add(box(-2.5, 0, 4, [1, 9, 0.1], studio.wall.material));
  await studio.settle();
  near(studio.at(-2.25, 0.2), ORANGE, 3);
  near(studio.at(-2.25, 1), GREY, 3);
  near(studio.at(-1.75, 0.2), BLUE, 3);
});

test("a subject is whole though it shares a cuttable material, or is in a cuttable group", async () => {
  const studio = await openRoom();
  const { cutouts, hero, wall, scene } = studio;
  hero.material = wall.material;
  cutouts.remove(wall);
  for (const thing of [wall.material, scene]) {
    cutouts.add(thing);
    await studio.settle();
    near(studio.at(-2, 0.2), GREY);
    near(studio.at(-2, 1.2), RED);
    cutouts.remove(thing);
    await studio.settle(false);
  }
});

test("a cut solid has a cap, and a two-sided one or a plane has none", async () => {
  const studio = await openRoom();
  const { wall, cutouts } = studio;
  studio.add(box(-2, 0, -1.5, [9, 9, 0.1], flat("red")));
  wall.geometry = new THREE.BoxGeometry(8, 9, 4.2).translate(0, 0, -2);
  await studio.settle();
  near(studio.at(-2, 1.2), LIME);
  near(studio.at(-2, 0.2), BLUE);
  near(studio.at(-2, 1.6), GREY);
  cutouts.add(wall, { caps: false });
  cutouts.add(
    studio.add(new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateY(Math.PI).translate(0, 0, -1), flat("white"))),
  );
  studio.shoot();
  near(studio.at(-2, 1.2), RED);
  cutouts.add(wall);
  Object.assign(wall.material, { side: THREE.DoubleSide, needsUpdate: true });
  studio.shoot();
  near(studio.at(-2, 1.2), GREY);
  near(studio.at(-2, 0.2), BLUE);
});

/** From 20 degrees up, the stump of a wall that stands on a floor must show its cap and not that floor. */
async function checkStump(studio) {
  const camera = studio.camera;
  camera.position.set(-2, 10 * Math.tan(0.35), 10);
  camera.lookAt(-2, 0, 0);
  studio.wall.geometry = new THREE.BoxGeometry(8, 4, 0.8).translate(0, 1.5, -1.9);
  studio.add(box(0, -1, 0, [20, 1, 20], flat("white")));
  await studio.settle(true, new THREE.Vector3(-2, 0.6, 1.5));
  for (let x = -2.4; x < -1.6; x += 0.05) {
    const pixel = new THREE.Vector3(x, -0.5, 0.9).project(camera);
    near(studio.at(4 * pixel.x, 2 * pixel.y), LIME, 2);
  }
}

for (const [name, options] of Object.entries({
  "no options": undefined,
  "MSAA and logarithmic depth": { antialias: true, stencil: true, logarithmicDepthBuffer: true },
  "reversed depth": { reversedDepthBuffer: true },
})) {
  test(`a renderer with ${name} has the same hole and cap with either camera`, async () => {
    const studio = await openRoom(options);
    await studio.settle();
    checkHole(studio);
    studio.usePerspective();
    await studio.settle(true, new THREE.Vector3(-1.4, 0.2, 3.1));
    checkHole(studio);
    await checkStump(studio);
  });
}

for (const [name, compose] of Object.entries({ "three's": composeWithThrees, "pmndrs's": composeWithPmndrs })) {
  test(`${name} composer shows the hole and its rim, with MSAA and without`, async () => {
    const studio = await openRoom(undefined, { ...HOLE, rim_color: "orange", rim_width: 1 });
    // The pixel's middle is an eighth of the way across the rim, which fades by the square, in linear light.
    const glow = new THREE.Color("gray").lerp(new THREE.Color("orange"), (7 / 8) ** 2).convertLinearToSRGB();
    for (const samples of [0, 4]) {
      studio.draw = compose(studio, samples, false);
      await studio.settle();
      near([...studio.at(-2, 0.2).slice(0, 3), ...studio.at(-2, 1.2)], [...BLUE, ...RED], 2);
      near(
        studio.at(-2, 1.62),
        glow.toArray().map((share) => 255 * share),
        3,
      );
    }
  });
}

test("a soft edge is half gone at its middle on any material, and the canvas stays opaque", async () => {
  const studio = await openRoom(undefined, { ...HOLE, edge: "soft", edge_width: 0.8 });
  studio.back.material.color.set("black");
  studio.wall.material.color.set("white");
  const ring = () =>
    Array.from({ length: 60 }, (_, i) => studio.at(-2 + 1.1 * Math.cos(0.3 + i / 24), 1.1 * Math.sin(0.3 + i / 24)));
  const mean = (of) => ring().reduce((sum, pixel) => sum + of(pixel), 0) / 60;
  const isBetween = ([red]) => Number(red > 20 && red < 235);
  await studio.settle();
  near([mean(([red]) => red / 255), mean(isBetween)], [0.5, 0], 0.15);
  near(
    mean((pixel) => pixel[3]),
    255,
  );
  const { draw } = studio;
  studio.draw = composeWithThrees(studio, 4, false);
  studio.shoot();
  near(mean(isBetween), 1, 0.15);
  near(
    mean((pixel) => pixel[3]),
    255,
  );
  studio.draw = draw;
  Object.assign(studio.wall.material, { transparent: true, needsUpdate: true });
  studio.shoot();
  near([mean(([red]) => red / 255), mean(isBetween)], [0.5, 1], 0.1);
});

test("a lit wall from a glTF file keeps its light, its fog and its shadow", async () => {
  const studio = await openRoom();
  const { renderer, scene, cutouts, wall, back } = studio;
  wall.material = new THREE.MeshStandardMaterial({ color: "tan" });
  back.material = new THREE.MeshLambertMaterial();
  const file = await new GLTFExporter().parseAsync(wall.removeFromParent(), { binary: true });
  const house = studio.add((await new GLTFLoader().parseAsync(file, "")).scene);
  const sun = studio.add(new THREE.DirectionalLight("white", 2));
  sun.position.set(0, 0, 10);
  sun.shadow.bias = -0.001;
  studio.add(new THREE.AmbientLight("white", 0.3));
  scene.traverse((each) => (each.castShadow = each.receiveShadow = !each.isAmbientLight));
  scene.fog = new THREE.Fog("blue", 5, 30);
  renderer.shadowMap.enabled = true;
  afterwards(() => ([scene.fog, renderer.shadowMap.enabled] = [null, false]));
  house.position.x = 3;
  house.children[0].material.colorWrite = house.children[0].material.depthWrite = false;
  studio.shoot();
  const [shaded, lit] = [studio.at(-2, 1.2), studio.at(3.5, 1.2)];
  check(lit[0] > shaded[0] + 50, "there is no shadow");
  house.position.x = 0;
  house.children[0].material.colorWrite = house.children[0].material.depthWrite = true;
  studio.shoot();
  const whole = studio.at(-2, 1.7);
  cutouts.add(house);
  await studio.settle();
  near(studio.at(-2, 1.2), shaded, 1);
  near(studio.at(-2, 1.7), whole, 1);
});

test("instanced walls and a shader's own are cut, for a subject that is one instance", async () => {
  const studio = await openRoom();
  const { fx, cutouts, hero, wall } = studio;
  const place = (mesh, spots) => (
    spots.forEach((spot, i) => mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(...spot))),
    studio.add(mesh)
  );
  const walls = place(new THREE.InstancedMesh(new THREE.BoxGeometry(2, 9, 0.2), wall.material, 2), [
    [-3, 0, 3],
    [-1, 0, 3],
  ]);
  const heroes = place(new THREE.InstancedMesh(hero.geometry, hero.material, 2), [
    [2, 0, 0],
    [-2, 0, 0],
  ]);
  [hero, wall].forEach((each) => each.removeFromParent());
  cutouts.add(walls);
  fx.highlight(heroes, { cutout: HOLE }, { instance: 1 });
  await studio.settle();
  checkHole(studio);
  fx.highlight(walls, { outline: { color: "white" } }, { instance: 1 });
  studio.shoot();
  near([...studio.at(0, 0, 1).slice(0, 3), ...studio.at(-2.5, 1)], [...WHITE, ...RED], 2);
  wall.material = new THREE.ShaderMaterial({
    fragmentShader: "void main() { gl_FragColor = vec4(vec3(0.502), 1.0); }",
  });
  walls.removeFromParent();
  studio.add(wall);
  await studio.wait();
  checkHole(studio);
});

test("a hook that the game gives a cuttable material later runs, and the hole stays", async () => {
  const studio = await openRoom();
  const { material } = studio.wall;
  await studio.settle();
  const whiten = (shader) =>
    (shader.fragmentShader = shader.fragmentShader.replace("vec4( diffuse,", "vec4( vec3(1.0),"));
  Object.assign(material, { onBeforeCompile: whiten, needsUpdate: true });
  studio.shoot();
  near([...studio.at(-2, 1.2).slice(0, 3), ...studio.at(-2, 1.7)], [...RED, ...WHITE]);
  studio.cutouts.dispose();
  check(material.onBeforeCompile === whiten, "the hook is lost");
});

test("of nine subjects the nearest eight get holes", async () => {
  const studio = await openRoom();
  studio.hero.removeFromParent();
  const spots = Array.from({ length: 9 }, (_, i) => [
    -3.2 + 1.2 * (i % 3),
    -1.2 + 1.2 * Math.floor(i / 3),
    i ? 0 : -1.5,
  ]);
  spots.forEach((spot) =>
    studio.fx.highlight(studio.add(box(...spot, [0.5, 0.5, 0.5])), { cutout: { ...HOLE, radius: 0.4 } }),
  );
  await studio.settle(true, new THREE.Vector3(-2, 0.1, 3.1));
  spots.forEach(([x, y], i) => near(studio.at(x, y + 0.1), i ? BLUE : GREY));
});

test("each camera has its own holes, and a pass with an override material has them too", async () => {
  const studio = await openRoom();
  const { renderer, scene, camera, cutouts, draw } = studio;
  const inside = camera.clone();
  inside.position.z = 2.5;
  studio.draw = () => (renderer.render(scene, inside), draw());
  await studio.settle();
  await studio.wait();
  checkHole(studio);
  check(cutouts.isCut(IN_WALL, camera) && !cutouts.isCut(new THREE.Vector3(-2, 0.2, 1), inside), "they share a hole");
  scene.overrideMaterial = new THREE.MeshDepthMaterial();
  afterwards(() => (scene.overrideMaterial = null));
  studio.shoot();
  const shade = (z) => 255 * (1 - (10 - z - 1) / 49);
  near(
    [0.2, 1.2, 1.7].map((y) => studio.at(-2, y)[0]),
    [0.5, -1.9, 3.1].map(shade),
    2,
  );
});

test("clicks pass through the hole, and nowhere else", async () => {
  const studio = await openRoom();
  const post = studio.add(box(-1, 0.5, 4, [0.2, 0.2, 0.2], studio.wall.material));
  const raycaster = new THREE.Raycaster();
  const clicked = (x, y) => {
    raycaster.setFromCamera(new THREE.Vector2(x / 4, y / 2), studio.camera);
    return studio.cutouts.filter(raycaster.intersectObject(studio.scene))[0].object;
  };
  studio.shoot();
  check(clicked(-2, 0.2) === studio.wall, "a whole wall lets a click through");
  await studio.settle();
  const wanted = [
    [-2, 0.2, studio.hero],
    [-2, 1.4, studio.back],
    [-2, 1.6, studio.wall],
    [-2, -0.45, studio.wall],
    [-1, 0.5, post],
  ];
  wanted.forEach(([x, y, object]) => check(clicked(x, y) === object, `the click at ${x}, ${y} went astray`));
});

test("holes come back after a lost context, and dispose frees all and gives the materials back", async () => {
  const studio = await openRoom({});
  const { renderer, fx, cutouts, wall } = studio;
  const { renderBufferDirect } = renderer;
  await studio.settle();
  await loseAndRestore(studio);
  fx.enabled = false;
  studio.draw();
  fx.enabled = true;
  const alive = watchObjects(studio.gl);
  await studio.settle();
  checkHole(studio);
  check(alive.size > 10, "nothing was counted");
  fx.dispose();
  check(alive.size === 0, `${[...alive.values()]} are left`);
  check(renderer.renderBufferDirect === renderBufferDirect, "the draws are still wrapped");
  check(!Object.hasOwn(wall.material, "onBeforeCompile"), "the material is still patched");
  studio.shoot();
  near(studio.at(-2, 0.2), GREY);
  await refuses(() => cutouts.add(wall), /disposed/);
});

/** Grey, as the studio's wall is. */
function rawMaterial(options) {
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: `precision mediump float;
      uniform highp mat4 projectionMatrix, modelViewMatrix;
      in highp vec3 position;
      void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `#extension GL_OVR_multiview2 : disable
      out lowp vec4 shown;
      void main() { shown = vec4(vec3(${GREY[0]}.0 / 255.0), 1.0); }`,
    ...options,
  });
}

test("a RawShaderMaterial is cut and capped, and with two sides gets no cap", async () => {
  const studio = await openRoom();
  // The line of sight enters the solid within the hole, and leaves it behind the hero.
  const solid = studio.add(box(-2, 1.2, 0, [0.4, 0.4, 3], rawMaterial()));
  studio.cutouts.add(solid);
  studio.wall.material = rawMaterial();
  await studio.settle();
  near(studio.at(-2, 0.2), BLUE, 2);
  near([...studio.at(-2.7, 0.8).slice(0, 3), ...studio.at(-2, 1.7)], [...RED, ...GREY], 2);
  near(studio.at(-2, 1.2), LIME, 2);
  solid.material = rawMaterial({ side: THREE.DoubleSide });
  studio.shoot();
  near(studio.at(-2, 1.2), GREY, 2);
});

test("an older RawShaderMaterial in a group stays whole, and the console is told once", async () => {
  const studio = await openRoom();
  const material = new THREE.RawShaderMaterial({
    vertexShader: `uniform mat4 projectionMatrix, modelViewMatrix; attribute vec3 position;
      void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: "void main() { gl_FragColor = vec4(1.0); }",
  });
  const sign = Object.assign(box(-2, 1.2, 4, [0.4, 0.4, 0.1], material), { name: "sign" });
  studio.cutouts.add(studio.add(new THREE.Group().add(sign)));
  const [{ warn }, told] = [console, []];
  console.warn = (text) => told.push(text);
  afterwards(() => void (console.warn = warn));
  await studio.settle();
  near([...studio.at(-2, 0.2).slice(0, 3), ...studio.at(-2, 1.2)], [...BLUE, ...WHITE], 2);
  check(told.length === 1 && /"sign" stays whole: .*GLSL3/.test(told[0]), told.join("\n"));
});

test("a material that has overlap as well loses either effect alone", async () => {
  const studio = await openRoom();
  const overlap = await Overlap.create(studio.fx);
  afterwards(() => overlap.dispose());
  const pane = studio.add(box(-2, 0, 4, [9, 9, 0.1], flat("white")));
  overlap.apply(pane.material, { color: "lime", distance: 0.01 });
  studio.cutouts.add(pane);
  await studio.settle();
  overlap.remove(pane.material);
  studio.shoot();
  near([...studio.at(-2, 1.2).slice(0, 3), ...studio.at(-2, 1.7)], [...RED, ...WHITE]);
});

test("what cannot be added to the cut-outs is refused by name", async () => {
  const { fx, cutouts, wall } = await openRoom();
  await refuses(() => cutouts.add(wall.geometry), /thing is an object\. Pass a THREE\.Object3D or a THREE\.Material/);
  await refuses(
    () => cutouts.add(new THREE.RawShaderMaterial()),
    /RawShaderMaterial .* only with glslVersion: THREE\.GLSL3/,
  );
  await refuses(() => cutouts.add(wall, { cap: false }), /options\.cap is no option/);
  await refuses(() => cutouts.isCut([0, 0, 0]), /point .*Vector3/);
  await refuses(() => cutouts.filter(wall), /hits is an object/);
  await refuses(() => Cutouts.create(fx), /has a Cutouts already/);
});

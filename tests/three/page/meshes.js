import * as THREE from "three";

import { BLUE, FILL, GREY, LIME, MARKED, ORANGE, RED, UNIT, box, flat, openStudio } from "./studio.js";
import { check, near, test, until } from "./testing.js";

const moved = (x, y, z = 0) => new THREE.Matrix4().makeTranslation(x, y, z);

/** Behind the wall, the fill must lie just where the object is seen without it. */
function checkFillFollows(studio, object, leastArea = 100) {
  studio.fx.unhighlight(object);
  studio.wall.visible = false;
  const seen = studio.shoot();
  studio.wall.visible = true;
  studio.fx.highlight(object, FILL);
  const filled = studio.shoot();
  let area = 0;
  let wrong = 0;
  for (let at = 0; at < seen.length; at += 4) {
    const isSeen = seen[at] + seen[at + 1] + seen[at + 2] > 0;
    area += isSeen;
    wrong += isSeen !== (filled[at] > 190 && filled[at + 2] <= 64);
  }
  check(area >= leastArea && wrong <= area / 50, `${wrong} of ${area} pixels are wrong`);
}

function makeArm() {
  const geometry = new THREE.BoxGeometry(0.4, 2, 0.4, 1, 8).translate(0, 1, 0);
  const heights = Array.from({ length: geometry.attributes.position.count }, (_, i) =>
    geometry.attributes.position.getY(i),
  );
  const weights = heights.map((y) => THREE.MathUtils.smoothstep(y, 0.7, 1.3));
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      weights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      weights.flatMap((w) => [1 - w, w, 0, 0]),
      4,
    ),
  );
  const [shoulder, elbow] = [new THREE.Bone(), new THREE.Bone()];
  elbow.position.y = 1;
  const arm = new THREE.SkinnedMesh(geometry, flat("blue")).add(shoulder.add(elbow));
  arm.position.set(-2, -1, 0);
  arm.updateMatrixWorld();
  arm.bind(new THREE.Skeleton([shoulder, elbow]));
  return { arm, shoulder, elbow };
}

test("a skinned mesh is followed beyond its first pose, with no walk over its vertices", async () => {
  const studio = await openStudio();
  const { arm, shoulder, elbow } = makeArm();
  checkFillFollows(studio, studio.add(arm));
  const { position } = arm.geometry.attributes;
  position.getX = () => check(false, "a vertex was read");
  elbow.rotation.z = 1.5;
  checkFillFollows(studio, arm);
  shoulder.rotation.z = -1.2;
  arm.position.x = -3;
  checkFillFollows(studio, arm);
});

test("morph targets are followed, relative or not, and so are rewritten vertices", async () => {
  const studio = await openStudio();
  for (const isRelative of [true, false]) {
    const { geometry, material } = box(0, 0, 0);
    const target = geometry.clone().scale(...(isRelative ? [1, 2, 0] : [2, 3, 1]));
    Object.assign(geometry, {
      morphTargetsRelative: isRelative,
      morphAttributes: { position: [target.attributes.position] },
    });
    const mesh = studio.add(new THREE.Mesh(geometry, material));
    mesh.position.x = -2;
    checkFillFollows(studio, mesh, UNIT * UNIT);
    mesh.morphTargetInfluences[0] = 1;
    checkFillFollows(studio, mesh, 6 * UNIT * UNIT);
    mesh.removeFromParent();
  }
  const mesh = studio.add(box(-2, 0, 0));
  checkFillFollows(studio, mesh);
  mesh.geometry.scale(3, 2, 1);
  checkFillFollows(studio, mesh, 6 * UNIT * UNIT);
});

test("mirrored, multi-material, cut-out and depthless meshes, and sprites, have their shapes", async () => {
  const studio = await openStudio();
  const plane = (material) => new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  const holes = new THREE.DataTexture(new Uint8Array([0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255]), 2, 2);
  holes.needsUpdate = true;
  const mirrored = plane(flat("blue"));
  mirrored.scale.x = -1;
  const striped = plane([flat("blue"), flat("red", { visible: false }), flat("red")]);
  striped.geometry = new THREE.PlaneGeometry(2, 3, 1, 3);
  [0, 1, 2].forEach((index) => striped.geometry.addGroup(6 * index, 6, index));
  const meshes = [
    mirrored,
    striped,
    plane(flat("white", { map: holes, alphaTest: 0.5 })),
    plane(flat("blue", { transparent: true, opacity: 0.5, depthWrite: false, side: THREE.DoubleSide })),
    plane(flat("blue", { depthTest: false, stencilWrite: true, stencilFunc: THREE.AlwaysStencilFunc })),
    new THREE.Sprite(new THREE.SpriteMaterial({ color: "blue", rotation: Math.PI / 2 })),
  ];
  for (const mesh of meshes) {
    mesh.position.x = -2;
    checkFillFollows(studio, studio.add(mesh));
    mesh.removeFromParent();
  }
});

test("a shader that moves vertices is followed, with culling off or with bounds", async () => {
  const studio = await openStudio();
  const material = new THREE.ShaderMaterial({
    vertexShader: "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(3.0 * position, 1.0); }",
    fragmentShader: "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }",
  });
  const mesh = studio.add(box(-2, 0, 0, [1, 1, 1], material));
  mesh.frustumCulled = false;
  checkFillFollows(studio, mesh, 9 * UNIT * UNIT);
  mesh.frustumCulled = true;
  studio.fx.highlight(mesh, FILL, { bounds: new THREE.Box3().setFromArray([-1.5, -1.5, -1.5, 1.5, 1.5, 1.5]) });
  studio.shoot();
  near(studio.count(ORANGE), 9 * UNIT * UNIT);
});

const PLACES = [-3, -1.5, 0, 2].flatMap((x) => [-1, 1].map((y) => [x, y]));

function makeInstanced(material = flat("blue")) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, PLACES.length);
  PLACES.forEach((place, index) => mesh.setMatrixAt(index, moved(...place)));
  return mesh;
}

function makeBatched() {
  const mesh = new THREE.BatchedMesh(PLACES.length, 100, 100, flat("blue"));
  const shapes = [1, 0.5].map((depth) => mesh.addGeometry(new THREE.BoxGeometry(1, 1, depth)));
  PLACES.forEach((place, index) => mesh.setMatrixAt(mesh.addInstance(shapes[index % 2]), moved(...place)));
  return mesh;
}

const OWN_SHADER = {
  glslVersion: THREE.GLSL3,
  vertexShader:
    "void main() { gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0); }",
  fragmentShader: "out vec4 pixel; void main() { pixel = vec4(0.0, 0.0, 1.0, 1.0); }",
};

for (const [kind, make] of Object.entries({
  instanced: makeInstanced,
  "lit instanced": () => makeInstanced(new THREE.MeshStandardMaterial({ color: "black", emissive: "blue" })),
  "own shader's instanced": () => makeInstanced(new THREE.ShaderMaterial(OWN_SHADER)),
  batched: makeBatched,
})) {
  test(`${kind} meshes are marked whole, by one instance, or with a style each`, async () => {
    const studio = await openStudio();
    const { fx } = studio;
    const mesh = studio.add(make());
    fx.highlight(mesh, FILL);
    studio.shoot();
    near(studio.count(ORANGE), 5 * UNIT * UNIT);
    fx.unhighlight(mesh);
    fx.highlight(mesh, FILL, { instance: 2 });
    studio.shoot();
    near(studio.at(...PLACES[2]), ORANGE);
    near(studio.count(ORANGE), UNIT * UNIT);
    fx.highlight(mesh, { fill: { color: "red" } }, { instance: 1 });
    fx.highlight(mesh, {}, { instance: 4 });
    fx.highlight(mesh, MARKED, { instance: 7 });
    fx.highlight(mesh, FILL, { instance: 99 });
    fx.unhighlight(mesh, 2);
    studio.shoot();
    near([studio.count(ORANGE), studio.count(RED)], [0, UNIT * UNIT]);
    near(studio.at(...PLACES[1]), RED);
    near(studio.at(2.5, 1, 2), LIME);
    near(studio.at(2, 1), BLUE);
    near(studio.at(2.5, -1, 2), [0, 0, 0]);
    near((await until(studio.draw, () => fx.visibility(mesh, 4))).hidden, 0.5);
  });
}

test("two crowds that share a material keep their own members, and a line parts instances", async () => {
  const studio = await openStudio();
  const one = studio.add(makeInstanced());
  const other = studio.add(makeInstanced(one.material));
  other.position.set(0.5, 0, -2);
  studio.fx.highlight(one, FILL, { instance: 0 });
  studio.fx.highlight(other, { fill: { color: "red" } }, { instance: 3 });
  one.setMatrixAt(6, moved(1.5, 1.25, 1.5));
  [6, 7].forEach((instance) => studio.fx.highlight(one, MARKED, { instance }));
  studio.shoot();
  near([studio.count(ORANGE), studio.count(RED)], [UNIT * UNIT, UNIT * UNIT]);
  near(studio.at(-0.75, 1), RED);
  near(studio.at(-3, 1), GREY);
  near(studio.at(2, 1, 2), LIME);
});

test("one instance of 50,000 is marked", async () => {
  const studio = await openStudio();
  const mesh = studio.add(new THREE.InstancedMesh(new THREE.PlaneGeometry(), flat("blue"), 50000));
  for (let i = 0; i < mesh.count; i++) {
    mesh.setMatrixAt(i, moved(i === 49000 ? -2 : 30, 0));
  }
  studio.fx.highlight(mesh, FILL, { instance: 49000 });
  studio.shoot();
  near(studio.count(ORANGE), UNIT * UNIT);
});

import * as THREE from "three";

import { BLACK, BLUE, FILL, GREY, LIME, MARKED, ORANGE, RED, UNIT, WHITE } from "./studio.js";
import { box, flat, openMarkedCube, openStudio } from "./studio.js";
import { check, near, test, until } from "./testing.js";

test("a cube half behind a wall is filled and outlined, on a default canvas", async () => {
  const studio = await openMarkedCube();
  studio.shoot();
  studio.checkMarkedCube();
  near(studio.count(ORANGE), (UNIT * UNIT) / 2);
});

test("every way to write a colour gives that colour", async () => {
  const studio = await openMarkedCube();
  const opaque = ["#ffa500", "#FFA500FF", " Orange ", 0xffa500, new THREE.Color("orange"), "rgb(255, 165, 0)"];
  const halves = ["#ff000080", "#f008", "rgba(255, 0, 0, 0.5)", "hsla(0, 100%, 50%, .5)"];
  for (const color of [...opaque, ...halves]) {
    studio.fx.highlight(studio.cube, { fill: { color } });
    studio.shoot();
    near(studio.at(-0.25, 0), opaque.includes(color) ? ORANGE : [192, 64, 64], opaque.includes(color) ? 1 : 5);
  }
});

test("a style's words reach the picture", async () => {
  const studio = await openMarkedCube();
  const show = (style) => (studio.fx.highlight(studio.cube, style), studio.shoot());
  show({ fill: { color: "orange", pattern: "checker", size: 5 } });
  near(studio.count(ORANGE), (UNIT * UNIT) / 4);
  check(studio.at(-0.5, 0.1, 2)[0] !== studio.at(-0.5, 0.1, 7)[0], "cells are not 5 pixels wide");
  show({ outline: { color: "lime", width: 2, glow: 12 } });
  check(studio.at(0.5, 0, 4)[1] > studio.at(0.5, 0, 8)[1] && studio.at(0.5, 0, 8)[1] > 0, "there is no glow");
  near(studio.at(-0.5, 0, -1), GREY);
  show({ ...FILL, min_gap: 5 });
  near(studio.count(ORANGE), 0);
  show({ fill: { color: "white" }, contrast: true });
  check(studio.count(WHITE) > 20 && studio.count(WHITE) < 180, "there is no second tone");
  studio.fx.highlight(studio.add(box(-0.5, 0, 1.5, [1, 2, 1])), { fill: { color: "red" } });
  show(FILL);
  near(studio.at(-0.25, 0), RED);
  show({ ...FILL, through_subjects: true });
  near(studio.at(-0.25, 0), ORANGE);
});

test("each object has its own style, and a group one silhouette", async () => {
  const studio = await openStudio();
  const [one, other] = [studio.add(box(1.5, 0, 1)), studio.add(box(2.5, 0, -1, [2, 2, 1]))];
  studio.fx.highlight(one, { outline: { color: "lime", width: 4 } });
  studio.fx.highlight(other, { outline: { color: "red", width: 4 } });
  studio.shoot();
  near(studio.at(2, 0, 2), LIME);
  near(studio.at(3.5, 0, 2), RED);
  studio.fx.unhighlight(one);
  studio.fx.unhighlight(other);
  studio.fx.highlight(studio.add(new THREE.Group().add(one, other)), MARKED);
  studio.shoot();
  near(studio.at(2, 0, 2), BLUE);
  near(studio.at(3.5, 0, 2), LIME);
});

test("what three does not draw has no highlight", async () => {
  const studio = await openMarkedCube();
  const { cube, fx } = studio;
  const parent = studio.add(new THREE.Group().add(cube));
  const switches = [
    (on) => (cube.visible = on),
    (on) => (parent.visible = on),
    (on) => (cube.material.visible = on),
    (on) => cube.layers.set(on ? 0 : 3),
    (on) => cube.scale.setScalar(Number(on)),
    (on) => (on ? parent.add(cube) : parent.remove(cube)),
    (on) => (fx.enabled = on),
    (on) => (fx.intensity = Number(on)),
    (on) => (fx.camera = on ? studio.camera : new THREE.Camera()),
  ];
  for (const turn of switches) {
    turn(false);
    studio.shoot();
    near(studio.count(ORANGE) + studio.count(LIME) + studio.count(RED), 0);
    turn(true);
    studio.shoot();
    studio.checkMarkedCube();
  }
});

test("nothing shows through a blocker", async () => {
  const studio = await openMarkedCube();
  const hill = studio.add(box(-1, 1, 4, [2, 2, 0.2], flat("gray")));
  studio.fx.block(hill);
  studio.shoot();
  near(studio.at(-0.25, 0.25), GREY);
  near(studio.at(-0.25, -0.25), ORANGE);
  studio.fx.unblock(hill);
  studio.shoot();
  studio.checkMarkedCube();
});

test("glass and sprites hide nothing, and a solid wall marked transparent still does", async () => {
  const studio = await openStudio();
  const cubes = [-2, 1, 2, 3].map((x) => studio.add(box(x, 0, 0, [0.5, 0.5, 0.5])));
  cubes.forEach((cube) => studio.fx.highlight(cube, FILL));
  studio.wall.material.transparent = true;
  studio.add(box(1, 0, 3, [0.9, 2, 0.1], flat("white", { transparent: true, opacity: 0.2 })));
  const clear = new THREE.DataTexture(new Uint8Array(4));
  clear.needsUpdate = true;
  studio.add(new THREE.Sprite(new THREE.SpriteMaterial({ map: clear }))).position.set(2, 0, 3);
  studio.add(box(3, 0, 3, [0.9, 2, 0.1], new THREE.MeshPhysicalMaterial({ transmission: 1 })));
  studio.shoot();
  near(studio.at(-2, 0), ORANGE);
  near(studio.count(ORANGE), (UNIT * UNIT) / 4);
});

test("how much is hidden is measured, and follows the object", async () => {
  const studio = await openMarkedCube();
  const { cube, fx } = studio;
  check(fx.visibility(cube) === undefined, "there is an answer before any frame");
  const half = await until(studio.draw, () => fx.visibility(cube));
  near([half.hidden, half.pixels], [0.5, UNIT * UNIT]);
  cube.position.x = 20;
  studio.draw();
  near(Object.values(fx.visibility(cube)), [0, 0]);
  cube.position.x = -2;
  fx.highlight(cube, {});
  near((await until(studio.draw, () => fx.visibility(cube))).hidden, 1);
  studio.shoot();
  near(studio.at(-2, 0), GREY);
});

test("a thousand objects each keep their colour", async () => {
  const studio = await openStudio();
  const { geometry, material } = box(0, 0, 0, [0.05, 0.05, 0.05]);
  const place = (i) => [-3.925 + 0.15 * (i % 25), -1.975 + 0.1 * Math.floor(i / 25)];
  for (let i = 0; i < 1000; i++) {
    const speck = studio.add(new THREE.Mesh(geometry, material));
    speck.position.set(...place(i), 0);
    studio.fx.highlight(speck, { fill: { color: i % 2 ? "orange" : "red" } });
  }
  studio.shoot();
  for (let i = 0; i < 1000; i++) {
    const [, green, blue] = studio.at(...place(i));
    check(blue < 100 && green > 128 === (i % 2 === 1), `speck ${i} is ${studio.at(...place(i))}`);
  }
});

test("hundreds of objects that cover the screen many times are told apart", async () => {
  const studio = await openStudio();
  for (let i = 0; i < 150; i++) {
    studio.fx.highlight(studio.add(box(-2, 0, -1 - i / 10, [3, 3, 0.05])), { fill: { color: "red" } });
  }
  studio.fx.highlight(studio.add(box(0, 0, 0)), MARKED);
  studio.shoot();
  near(studio.at(-2, 0), RED);
  studio.checkMarkedCube();
});

test("the debug view covers the picture, and prepare leaves it alone", async () => {
  const studio = await openMarkedCube();
  studio.fx.debugView = true;
  studio.shoot();
  check(String(studio.at(-1, -1.5).slice(0, 3)) !== String(GREY), "the wall is as it was");
  studio.fx.debugView = false;
  studio.fx.unhighlight(studio.cube);
  studio.fx.prepare();
  studio.shoot();
  near(studio.at(0.5, 0, 2), BLACK);
  const { gl } = studio;
  let linked = 0;
  gl.linkProgram = (program) => (linked++, WebGL2RenderingContext.prototype.linkProgram.call(gl, program));
  studio.fx.highlight(studio.cube, { ...FILL, outline: { color: "lime", width: 30 } });
  studio.shoot();
  delete gl.linkProgram;
  near(studio.at(0.5, 0, 25), LIME);
  near(linked, 0);
});

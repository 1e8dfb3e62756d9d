import { DepthFX } from "depthfx/three";
import * as THREE from "three";

import { FILL, box, openMarkedCube } from "./studio.js";
import { near, refuses, test } from "./testing.js";

test("a bad option throws an error that names it, and changes nothing", async () => {
  const studio = await openMarkedCube();
  const { fx, cube } = studio;
  const styles = [
    [undefined, /style is undefined/],
    [{ colour: "red" }, /style\.colour is no option\. There are fill, outline/],
    [{ outline: "red" }, /style\.outline is "red"/],
    [{ outline: { hiddenColor: "red" } }, /style\.outline\.hiddenColor .* hidden_color/],
    [{ outline: { width: 500 } }, /style\.outline\.width is 500\. Pass a number from 0\.5 to 128/],
    [{ outline: { width: "2" } }, /style\.outline\.width is "2"/],
    [{ outline: { glow: NaN } }, /style\.outline\.glow is NaN/],
    [{ fill: {} }, /style\.fill\.color is undefined/],
    [{ fill: { color: "red", pattern: "plaid" } }, /style\.fill\.pattern is "plaid"\. Pass one of solid, checker/],
    [{ contrast: 1 }, /style\.contrast is 1/],
    ...["ornage", "#12345", "rgb(1, 2)", "rgba(1, 2, 3, 7)", "constructor", -1, 0.5, null, [1, 0, 0]].map((color) => [
      { fill: { color } },
      /style\.fill\.color is /,
    ]),
  ];
  for (const [style, message] of styles) {
    await refuses(() => fx.highlight(cube, style), message);
  }
  await refuses(() => fx.highlight(cube.geometry, FILL), /object is an object\. Pass a THREE\.Object3D/);
  await refuses(() => fx.highlight(cube, FILL, { instance: 0 }), /instance is 0.*InstancedMesh/);
  await refuses(() => fx.highlight(cube, FILL, { instance: -1 }), /instance is -1/);
  await refuses(() => fx.highlight(cube, FILL, { bounds: [] }), /bounds .*Box3/);
  await refuses(() => fx.highlight(cube, FILL, { index: 0 }), /options\.index/);
  await refuses(() => (fx.intensity = 2), /intensity is 2/);
  await refuses(() => fx.visibility(studio.wall), /no highlight/);
  studio.shoot();
  studio.checkMarkedCube();
});

test("WebGPURenderer, WebGL 1 and a disposed instance are refused", async () => {
  const { renderer, scene, cube } = await openMarkedCube();
  const { WebGPURenderer } = await import("/node_modules/three/build/three.webgpu.js");
  await refuses(
    () => DepthFX.create(new WebGPURenderer({ forceWebGL: true }), scene),
    /WebGPURenderer is not supported/,
  );
  const old = { isWebGLRenderer: true, getContext: () => document.createElement("canvas").getContext("webgl") };
  await refuses(() => DepthFX.create(old, scene), /WebGL 1/);
  await refuses(() => DepthFX.create(scene, renderer), /renderer .*WebGLRenderer/);
  await refuses(() => DepthFX.create(renderer), /scene is undefined/);
  const fx = await DepthFX.create(renderer, scene);
  fx.dispose();
  await refuses(() => fx.highlight(cube, FILL), /disposed/);
});

test("an error in a subject's draw reaches the game, and the next frame is whole", async () => {
  const studio = await openMarkedCube();
  const material = new THREE.RawShaderMaterial({
    vertexShader: "void main() { gl_Position = vec4(2.0); }",
    fragmentShader: "void main() { gl_FragColor = vec4(1.0); }",
  });
  const crowd = studio.add(new THREE.InstancedMesh(box(0, 0, 0).geometry, material, 1));
  studio.fx.highlight(crowd, FILL, { instance: 0 });
  await refuses(studio.draw, /RawShaderMaterial .*GLSL3/);
  crowd.removeFromParent();
  near(studio.scene.children.length, 2);
  studio.shoot();
  studio.checkMarkedCube();
});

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
    [{ overlay: { size: 4 } }, /style\.overlay\.color is undefined/],
    [{ overlay: { color: "red", scroll: [1] } }, /style\.overlay\.scroll is an object\. Pass \[right, down\]/],
    [{ overlay: { color: "red", scroll: [1, NaN] } }, /style\.overlay\.scroll\[1\] is NaN/],
    [{ fill: { color: "red", texture: "a.png" } }, /style\.fill\.texture is "a\.png"/],
    [
      { fill: { color: "red", texture: new THREE.WebGLRenderTarget().texture } },
      /style\.fill\.texture .*render target/,
    ],
    [{ fill: { color: "red", texture: new THREE.Texture(), pattern: "dots" } }, /style\.fill\.pattern .*not both/],
    [{ inner_glow: { width: 3 } }, /style\.inner_glow\.color is undefined/],
    [{ outline: { min_width: 2 } }, /style\.outline\.world_width is undefined.*min_width needs/],
    [{ fade_distance: 2 }, /style\.max_distance is undefined/],
    [{ cutout: true }, /style\.cutout is true/],
    [{ cutout: { radius: 0 } }, /style\.cutout\.radius is 0/],
    [{ cutout: { edge: "torn" } }, /style\.cutout\.edge is "torn"/],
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
  await refuses(() => fx.highlight(cube, FILL, { opacity: 2 }), /options\.opacity is 2/);
  await refuses(() => fx.fade(cube, 0, { seconds: -1 }), /options\.seconds is -1/);
  await refuses(() => fx.fade(cube), /opacity is undefined/);
  await refuses(() => fx.flash(cube, { color: "rde" }), /options\.color is "rde"/);
  await refuses(() => (fx.time = NaN), /time is NaN/);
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

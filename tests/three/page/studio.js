// A scene seen from +Z at 20 pixels a unit, 8 units wide and 4 high. A grey wall at z = 3 covers all that has x < 0.
import { DepthFX } from "depthfx/three";
import * as THREE from "three";

import { afterwards, check, near } from "./testing.js";

export const [WIDTH, HEIGHT, UNIT] = [160, 80, 20];
export const BLACK = [0, 0, 0];
export const GREY = [128, 128, 128];
export const BLUE = [0, 0, 255];
export const ORANGE = [255, 165, 0];
export const LIME = [0, 255, 0];
export const RED = [255, 0, 0];
export const WHITE = [255, 255, 255];
export const FILL = { fill: { color: "orange" } };
export const MARKED = { ...FILL, outline: { color: "lime", hidden_color: "red", width: 4 } };

export function flat(color, options) {
  return new THREE.MeshBasicMaterial({ color, toneMapped: false, ...options });
}

export function box(x, y, z, size = [1, 1, 1], material = flat("blue")) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.position.set(x, y, z);
  return mesh;
}

/** Compiling shaders takes most of the time, so tests that need nothing special share a renderer and a DepthFX. */
let shared;

class Studio {
  constructor(renderer, scene, fx) {
    Object.assign(this, { renderer, scene, fx, gl: renderer.getContext() });
    this.camera = new THREE.OrthographicCamera(-4, 4, 2, -2, 1, 50);
    this.camera.position.z = 10;
    this.wall = box(-4, 0, 3, [8, 9, 0.2], flat("gray"));
    this.draw = () => renderer.render(scene, this.camera);
    scene.background = new THREE.Color("black");
    scene.add(this.wall);
  }

  /** Things at z = 0.5 keep their places on the screen. */
  usePerspective() {
    this.camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(2 * Math.atan(2 / 9.5)), 2, 1, 50);
    this.camera.position.z = 10;
  }

  add(object) {
    this.scene.add(object);
    return object;
  }

  shoot() {
    const { gl } = this;
    this.draw();
    [this.width, this.height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    this.pixels = new Uint8Array(4 * this.width * this.height);
    gl.readPixels(0, 0, this.width, this.height, gl.RGBA, gl.UNSIGNED_BYTE, this.pixels);
    return this.pixels;
  }

  /** The pixel at a place in the world, or some CSS pixels to its right. */
  at(x, y, right = 0) {
    const scale = this.width / WIDTH;
    const at = 4 * (Math.floor((y + 2) * UNIT * scale) * this.width + Math.floor(((x + 4) * UNIT + right) * scale));
    return [...this.pixels.subarray(at, at + 4)];
  }

  count(color, tolerance = 3) {
    let count = 0;
    for (let at = 0; at < this.pixels.length; at += 4) {
      count += color.every((value, channel) => Math.abs(this.pixels[at + channel] - value) <= tolerance);
    }
    return count;
  }

  /** For a unit cube at the origin, with the style MARKED. */
  checkMarkedCube() {
    const area = (UNIT * this.width) / WIDTH;
    near(this.count(ORANGE), (area * area) / 2, 2 * area);
    near(this.at(-0.25, 0), ORANGE, 2);
    near(this.at(0.5, 0, 1.5), LIME, 2);
    near(this.at(0.5, 0, 2.5), LIME, 2);
    near(this.at(0.5, 0, 5.5), BLACK, 2);
    near(this.at(-0.5, 0, -2.5), RED, 2);
    near(this.at(-0.5, 0, -5.5), this.at(-3, 0));
    check(this.at(0.25, 0)[2] > 150 && this.at(0.25, 0)[0] < 100, `the visible half is ${this.at(0.25, 0)}`);
  }
}

export function makeRenderer(options) {
  const renderer = new THREE.WebGLRenderer(options);
  renderer.setSize(WIDTH, HEIGHT);
  afterwards(() => {
    renderer.dispose();
    renderer.forceContextLoss();
  });
  return renderer;
}

/** With options, it has a renderer of its own. */
export async function openStudio(options) {
  const parts = options ? { renderer: makeRenderer(options) } : (shared ??= { renderer: new THREE.WebGLRenderer() });
  parts.scene ??= new THREE.Scene();
  parts.fx ??= await DepthFX.create(parts.renderer, parts.scene);
  const { renderer, scene, fx } = parts;
  renderer.setDrawingBufferSize(WIDTH, HEIGHT, 1);
  const studio = new Studio(renderer, scene, fx);
  afterwards(() => {
    const error = studio.gl.getError();
    scene.traverse((object) => object.dispose());
    scene.clear();
    Object.assign(fx, { enabled: true, camera: null, afterPasses: true, intensity: 1, debugView: false, time: null });
    Object.assign(renderer, { autoClear: true, sortObjects: true, toneMapping: THREE.NoToneMapping });
    renderer.setScissorTest(false);
    renderer.setRenderTarget(null);
    check(!error, `WebGL error ${error.toString(16)}`);
  });
  afterwards(() => studio.pixels && toPicture(studio));
  return studio;
}

function toPicture({ pixels, width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  for (let y = 0; y < height; y++) {
    const row = new Uint8ClampedArray(pixels.buffer, 4 * width * y, 4 * width);
    canvas.getContext("2d").putImageData(new ImageData(row, width), 0, height - 1 - y);
  }
  return canvas.toDataURL();
}

/** A studio with a unit cube at the origin, half behind the wall. */
export async function openMarkedCube(options) {
  const studio = await openStudio(options);
  studio.cube = studio.add(box(0, 0, 0));
  studio.fx.highlight(studio.cube, MARKED);
  return studio;
}

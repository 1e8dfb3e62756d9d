// Draws the same scene with each method, and fills in the table. The address may give ?width=1920&frames=30.
import * as THREE from "three";

import { methods } from "./methods.js";

const COUNTS = [1, 8, 64, 1000];
const COLORS = [0xff0000, 0x00ff00, 0x0000ff, 0xff00ff];
const PROPS = 200;

const asked = new URLSearchParams(location.search);
const width = Number(asked.get("width")) || 1920;
const height = Math.round((width * 9) / 16);
const frames = Number(asked.get("frames")) || 30;

const renderer = new THREE.WebGLRenderer({ antialias: true, stencil: true });
const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
renderer.setSize(width, height, false);
document.body.append(renderer.domElement);

let draws = 0;
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  const draw = Object(gl)[name].bind(gl);
  Object(gl)[name] = (/** @type {number[]} */ ...values) => (draws++, draw(...values));
}

const material = new THREE.MeshLambertMaterial({ color: "#707070" });
const [prop, figure] = [new THREE.BoxGeometry(0.3, 0.8, 0.3), new THREE.CapsuleGeometry(0.3, 1, 4, 12)];
const camera = new THREE.PerspectiveCamera(40, width / height, 0.1, 100);
camera.position.set(0, 10, 18);
camera.lookAt(0, -1, 0);

/**
 * Spreads meshes evenly over a disc.
 * @param {THREE.BufferGeometry} geometry
 * @param {number} count
 */
function scatter(geometry, count, scale = 1) {
  return Array.from({ length: count }, (_, index) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.setFromCylindricalCoords(8 * Math.sqrt((index + 0.5) / count), 2.39996 * index, 0);
    mesh.scale.setScalar(scale);
    return mesh;
  });
}

/** How many of the colours are in the picture, which is otherwise grey. */
function countColors() {
  const pixels = new Uint8Array(4 * width * height);
  const seen = new Set();
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  for (let at = 0; at < pixels.length; at += 4) {
    const least = Math.min(pixels[at], pixels[at + 1], pixels[at + 2]);
    seen.add([0, 1, 2].reduce((color, channel) => 256 * color + (pixels[at + channel] > least + 60 ? 255 : 0), 0));
  }
  return COLORS.filter((color) => seen.has(color)).length;
}

/**
 * Medians. A frame lasts until one of its pixels has been read.
 * @param {() => void} draw
 */
async function measure(draw) {
  /** @type {number[][]} */
  const [issued, finished] = [[], []];
  const median = (/** @type {number[]} */ times) => times.slice(-frames).sort((a, b) => a - b)[frames >> 1];
  for (let frame = 0; frame < 2 * frames; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    draws = 0;
    draw();
    issued.push(performance.now() - start);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    finished.push(performance.now() - start);
  }
  return [draws, median(issued).toFixed(1), median(finished).toFixed(1), countColors()];
}

for (const count of COUNTS) {
  const objects = scatter(figure, count, Math.min(2, 12 / Math.sqrt(count)));
  const scene = new THREE.Scene().add(
    new THREE.HemisphereLight("white", "black", 3),
    ...scatter(prop, PROPS),
    ...objects,
  );
  for (const colors of count > 1 ? [1, COLORS.length] : [1]) {
    const groups = COLORS.slice(0, colors).map((color, group) => ({
      color,
      objects: objects.filter((_, index) => index % colors === group),
    }));
    for (const [name, make] of Object.entries(methods)) {
      const method = await make({ renderer, scene, camera }, groups);
      const cells = [count, colors, name, ...(await measure(method.draw))];
      const row = document.querySelector("tbody")?.insertRow();
      cells.forEach((cell) => row?.insertCell().append(String(cell)));
      method.dispose();
    }
  }
}
const driver = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
document.querySelector("#status")?.replaceChildren(`Done: ${width} by ${height} on ${gl.getParameter(driver)}.`);

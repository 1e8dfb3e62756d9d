import { nextTask } from "./testing.js";

const KINDS = ["Buffer", "Framebuffer", "Program", "Renderbuffer", "Sampler", "Shader", "Texture", "VertexArray"];

/** The WebGL objects that are made from now on and not yet deleted. */
export function watchObjects(gl, kinds = KINDS) {
  const alive = new Map();
  for (const [make, drop] of [
    ...kinds.map((kind) => [`create${kind}`, `delete${kind}`]),
    ["fenceSync", "deleteSync"],
  ]) {
    const [made, dropped] = [gl[make].bind(gl), gl[drop].bind(gl)];
    gl[make] = (...values) => {
      const object = made(...values);
      alive.set(object, make);
      return object;
    };
    gl[drop] = (object) => (alive.delete(object), dropped(object));
  }
  return alive;
}

export async function loseAndRestore({ renderer, draw }) {
  const canvas = renderer.domElement;
  const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
  const lost = event("webglcontextlost");
  renderer.forceContextLoss();
  draw();
  await lost;
  draw();
  renderer.getContext().getError();
  await nextTask();
  const restored = event("webglcontextrestored");
  renderer.forceContextRestore();
  await restored;
}

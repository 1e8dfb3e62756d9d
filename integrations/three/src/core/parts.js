// Finds what an object draws, and draws it again for the library, with the object's own materials.
import { BackSide, DoubleSide, NoBlending } from "three";

/**
 * @param {import("three").Object3D} object
 * @param {import("three").Object3D} scene
 */
export function isShownIn(object, scene) {
  /** @type {import("three").Object3D | null} */
  let step = object;
  while (step?.visible && step !== scene) {
    step = step.parent;
  }
  return step === scene;
}

/**
 * Adds the visible meshes, lines, points and sprites of a tree that pass a test.
 * @param {import("three").Object3D} object
 * @param {(part: Part) => boolean} passes
 * @param {Part[]} parts
 */
export function findParts(object, passes, parts = []) {
  const part = /** @type {Part} */ (object);
  if (object.visible) {
    if (part.geometry && part.material && passes(part)) {
      parts.push(part);
    }
    for (const child of object.children) {
      findParts(child, passes, parts);
    }
  }
  return parts;
}

/**
 * While `work` runs, a material sets its culling and offset alone. Depth, stencil and blending are the library's, so
 * a material that writes no depth has a shape too.
 * @param {import("three").WebGLRenderer} renderer
 * @param {() => void} work
 */
export function whileCapturing({ state }, work, culls = true) {
  const { setMaterial } = state;
  state.setMaterial = (material, isMirrored) => {
    const gl = WebGL2RenderingContext;
    state[culls && material.side !== DoubleSide ? "enable" : "disable"](gl.CULL_FACE);
    state.setFlipSided((material.side === BackSide) !== !!isMirrored);
    state.setPolygonOffset(culls && material.polygonOffset, material.polygonOffsetFactor, material.polygonOffsetUnits);
    state.setBlending(NoBlending);
  };
  try {
    work();
  } finally {
    state.setMaterial = setMaterial;
  }
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("three").Camera} camera
 * @param {Part} part
 * @param {(material: import("three").Material) => import("three").Material | undefined} swap may leave one out
 */
export function drawPart({ renderer, scene }, camera, part, swap = (material) => material) {
  const { geometry } = part;
  const materials = Array.isArray(part.material) ? part.material : undefined;
  part.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, part.matrixWorld);
  for (const group of materials ? geometry.groups : [null]) {
    const material = /** @type {import("three").Material} */ (
      group ? materials?.[group.materialIndex ?? 0] : part.material
    );
    const drawn = material?.visible && swap(material);
    if (drawn) {
      // A batch holds a list of its draws, for the last camera that saw it.
      if ("isBatchedMesh" in part) {
        part.onBeforeRender(renderer, scene, camera, geometry, material, /** @type {never} */ (group));
      }
      renderer.renderBufferDirect(camera, scene, geometry, drawn, part, /** @type {never} */ (group));
    }
  }
}

/** @typedef {import("three").Mesh} Part or anything else that has a geometry and materials */

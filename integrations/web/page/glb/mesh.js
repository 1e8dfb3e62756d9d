// One primitive's triangles, vertices, skin and morph targets.
import { demand, finite, numbersOf } from "./file.js";
import { readLook } from "./looks.js";

/** @import { Node, Primitive, Texture } from "@gltf-transform/core" */

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
/** MAX_JOINTS of viewer/model/model.h. */
const MOST_JOINTS = 256;
const IDENTITY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/** @param {Primitive} primitive */
export const countVertices = (primitive) => primitive.getAttribute("POSITION")?.getCount() ?? 0;

/** @param {Primitive} primitive */
export function countTriangles(primitive) {
  const corners = countVertices(primitive) && (primitive.getIndices()?.getCount() ?? countVertices(primitive));
  const mode = primitive.getMode();
  return mode === TRIANGLES ? Math.floor(corners / 3) : mode === STRIP || mode === FAN ? Math.max(corners - 2, 0) : 0;
}

/** @param {Primitive} primitive */
function readTriangles(primitive) {
  const [listed, mode, count] = [primitive.getIndices()?.getArray(), primitive.getMode(), countVertices(primitive)];
  const indices = new Uint32Array(3 * countTriangles(primitive)).map((_, at) => {
    const [face, corner] = [Math.floor(at / 3), at % 3];
    const inStrip = face + (face % 2 ? 2 - corner : corner);
    const place = mode === TRIANGLES ? at : mode === STRIP ? inStrip : corner && face + corner;
    return listed ? listed[place] : place;
  });
  demand(
    indices.every((index) => index < count),
    "it is damaged: a triangle names a vertex that is not there. Export it again.",
  );
  return indices;
}

/**
 * @param {Primitive} primitive
 * @param {ReturnType<typeof readLook>} look
 */
function readUvs(primitive, { uvSet, transform }) {
  const uvs = numbersOf(primitive.getAttribute(`TEXCOORD_${uvSet}`), countVertices(primitive), 2);
  if (transform) {
    const [offset, scale, angle] = [transform.getOffset(), transform.getScale(), transform.getRotation()];
    for (let at = 0; at < uvs.length; at += 2) {
      const [u, v] = [uvs[at] * scale[0], uvs[at + 1] * scale[1]];
      uvs[at] = offset[0] + u * Math.cos(angle) + v * Math.sin(angle);
      uvs[at + 1] = offset[1] - u * Math.sin(angle) + v * Math.cos(angle);
    }
  }
  return uvs;
}

/**
 * Only the joints that move a vertex are listed. A vertex that none moves stays with the mesh's node.
 * @param {Primitive} primitive
 * @param {Node} node
 * @param {Map<Node, number>} places
 */
function readSkin(primitive, node, places) {
  const [count, skin] = [countVertices(primitive), node.getSkin()];
  const weights = numbersOf(skin && primitive.getAttribute("WEIGHTS_0"), count, 4).map((share) => Math.max(share, 0));
  const named = numbersOf(skin && primitive.getAttribute("JOINTS_0"), count, 4);
  const slots = new Uint8Array(4 * count);
  /** @type {Map<number, number>} the slot of each of the skin's joints; -1 stands for the mesh's node */
  const used = new Map();
  for (let at = 0; skin && at < weights.length; at += 4) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    for (let i = at; i < at + 4; i++) {
      const joint = sum > 0 ? named[i] : -1;
      weights[i] = sum > 0 ? weights[i] / sum : 0.25;
      if (weights[i] > 0) {
        slots[i] = used.get(joint) ?? used.set(joint, used.size).size - 1;
      }
    }
  }
  demand(used.size <= MOST_JOINTS, `a mesh is moved by ${used.size} joints, and the limit is ${MOST_JOINTS}.`);
  const [bones, matrices] = [skin?.listJoints() ?? [], skin?.getInverseBindMatrices()];
  const binds = matrices && numbersOf(matrices, bones.length, 16);
  const joints = [...used.keys()].map((joint) => {
    const place = places.get(joint < 0 ? node : bones[joint]);
    demand(place !== undefined, "a skin uses a joint that is not in its scene. Export it with its whole skeleton.");
    return { node: place, inverseBind: binds && joint >= 0 ? binds.subarray(16 * joint, 16 * joint + 16) : IDENTITY };
  });
  return { weights, slots, joints };
}

/**
 * @param {Primitive} primitive
 * @param {Node} node
 */
function readMorphs(primitive, node) {
  const [count, targets] = [countVertices(primitive), primitive.listTargets()];
  const given = node.getWeights().length ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const offsets = new Float32Array(6 * count * targets.length);
  targets.forEach((target, index) =>
    ["POSITION", "NORMAL"].forEach((name, half) =>
      numbersOf(target.getAttribute(name), count, 3).forEach((value, at) => {
        offsets[6 * (index * count + Math.floor(at / 3)) + 3 * half + (at % 3)] = value;
      }),
    ),
  );
  return { weights: finite(targets.map((_, index) => given[index] ?? 0)), offsets };
}

/**
 * @param {Primitive} primitive
 * @param {Node} node that shows it
 * @param {Map<Node, number>} places of the scene's nodes among the model's
 * @param {Texture[]} textures those in use, which it adds to
 */
export function readMesh(primitive, node, places, textures) {
  const count = countVertices(primitive);
  const look = readLook(primitive.getMaterial(), textures);
  return {
    count,
    indices: readTriangles(primitive),
    positions: numbersOf(primitive.getAttribute("POSITION"), count, 3),
    normals: numbersOf(primitive.getAttribute("NORMAL"), count, 3),
    uvs: readUvs(primitive, look),
    colors: numbersOf(primitive.getAttribute("COLOR_0"), count, 4, 1),
    skin: readSkin(primitive, node, places),
    morphs: readMorphs(primitive, node),
    // The transform would keep the whole file in memory.
    look: { ...look, transform: undefined },
  };
}

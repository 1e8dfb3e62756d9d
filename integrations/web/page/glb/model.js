// A GLB file as the arrays of viewer/model/model.h, checked so that guest.c can trust them.
import { readClip } from "./clip.js";
import { demand, demandAtMost, finite, numbersOf, openGlb } from "./file.js";
import { readImages } from "./looks.js";
import { countTriangles, countVertices, readMesh } from "./mesh.js";

/** @import { Node, Scene, Texture } from "@gltf-transform/core" */
/** @import { InstancedMesh } from "@gltf-transform/extensions" */
/** @typedef {Awaited<ReturnType<typeof readModel>>} Model */

/** Of all that is drawn, each copy counted. A morph target adds a quarter of its mesh's vertices. */
const MOST = { vertices: 2_000_000, triangles: 4_000_000, parts: 5000 };

/**
 * @param {number} parent
 * @param {ArrayLike<number>[]} parts a translation, a rotation and a scale
 */
function nodeOf(parent, parts) {
  return { parent, place: finite([3, 4, 3].flatMap((length, i) => Array.from({ length }, (_, j) => parts[i][j]))) };
}

/**
 * Parents come before their children.
 * @param {Scene | undefined} scene
 */
function readNodes(scene) {
  /** @type {Map<Node, number>} */
  const places = new Map();
  const nodes = [];
  const waiting = (scene?.listChildren() ?? []).map((node) => ({ node, parent: -1 }));
  for (const { node, parent } of waiting) {
    demand(!places.has(node), "it is damaged: a node is inside itself. Export it again.");
    places.set(node, nodes.length);
    node.listChildren().forEach((child) => waiting.push({ node: child, parent: nodes.length }));
    nodes.push(nodeOf(parent, [node.getTranslation(), node.getRotation(), node.getScale()]));
  }
  return { nodes, places };
}

/**
 * @param {Node} node
 * @returns {InstancedMesh | null}
 */
const instancesOf = (node) => node.getExtension("EXT_mesh_gpu_instancing");

/** @param {Node} node */
const countCopies = (node) => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** @param {Node} node */
const drawnBy = (node) => (node.getMesh()?.listPrimitives() ?? []).filter(countTriangles);

/** @param {Node[]} nodes */
function checkSize(nodes) {
  const sums = { vertices: 0, triangles: 0, parts: 0 };
  for (const node of nodes) {
    for (const primitive of drawnBy(node)) {
      sums.vertices += countCopies(node) * countVertices(primitive) * (1 + primitive.listTargets().length / 4);
      sums.triangles += countCopies(node) * countTriangles(primitive);
      sums.parts += countCopies(node);
    }
    for (const kind of /** @type {(keyof MOST)[]} */ (Object.keys(MOST))) {
      demandAtMost(sums[kind], MOST[kind], kind);
    }
  }
  demand(sums.parts > 0, "it has no triangles to draw.");
}

/**
 * A child for each instance.
 * @param {InstancedMesh} instances
 * @param {number} count
 * @param {number} parent
 */
function readCopies(instances, count, parent) {
  const moves = numbersOf(instances.getAttribute("TRANSLATION"), count, 3);
  const turns = instances.getAttribute("ROTATION") && numbersOf(instances.getAttribute("ROTATION"), count, 4);
  const scales = numbersOf(instances.getAttribute("SCALE"), count, 3, 1);
  return Array.from({ length: count }, (_, i) =>
    nodeOf(parent, [moves.subarray(3 * i), turns?.subarray(4 * i) ?? [0, 0, 0, 1], scales.subarray(3 * i)]),
  );
}

/**
 * It throws an error that tells the visitor what is wrong.
 * @param {File} file
 */
export async function readModel(file) {
  const root = await openGlb(file);
  const { nodes, places } = readNodes(root.getDefaultScene() ?? root.listScenes()[0]);
  checkSize([...places.keys()]);
  /** @type {Texture[]} */
  const textures = [];
  /** @type {ReturnType<typeof readMesh>[]} */
  const meshes = [];
  /** @type {{mesh: number, node: number}[]} */
  const parts = [];
  for (const [node, place] of places) {
    const instances = drawnBy(node).length > 0 && instancesOf(node);
    const copies = instances
      ? readCopies(instances, countCopies(node), place).map((copy) => nodes.push(copy) - 1)
      : [place];
    for (const primitive of drawnBy(node)) {
      const mesh = meshes.push(readMesh(primitive, node, places, textures)) - 1;
      copies.forEach((copy) => parts.push({ mesh, node: copy }));
    }
  }
  return { nodes, meshes, parts, ...readClip(root.listAnimations(), places), images: await readImages(textures) };
}

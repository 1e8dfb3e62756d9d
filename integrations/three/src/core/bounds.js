// Boxes that follow a pose. Vertices are read once for each version of a geometry; a frame then costs a step for each
// bone and morph target.
import { Box3, Matrix4, Vector3 } from "three";

const point = new Vector3();
const other = new Vector3();
const own = new Box3();
const moved = new Box3();
const reach = new Box3();
const matrix = new Matrix4();
const outer = new Matrix4();

/** @type {WeakMap<object, {position: Attribute, version: number, shape: ReturnType<typeof measure>}>} */
const shapes = new WeakMap();

/** @param {Attribute} attribute */
const versionOf = (attribute) => ("data" in attribute ? attribute.data : attribute).version;

/**
 * The box of the vertices, those of the offsets that each morph target gives, and those of what each bone moves.
 * @param {import("three").BufferGeometry} geometry
 */
function measure({ attributes, morphAttributes, morphTargetsRelative }) {
  const { position, skinIndex, skinWeight } = attributes;
  const targets = morphAttributes.position ?? [];
  const shape = { box: new Box3(), morphs: targets.map(() => new Box3()), bones: /** @type {Box3[]} */ ([]) };
  for (let i = 0; i < position.count; i++) {
    point.set(position.getX(i), position.getY(i), position.itemSize > 2 ? position.getZ(i) : 0);
    shape.box.expandByPoint(point);
    targets.forEach((target, index) => {
      other.fromBufferAttribute(target, i);
      shape.morphs[index].expandByPoint(morphTargetsRelative ? other : other.sub(point));
    });
    for (let k = 0; skinIndex && skinWeight && k < 4; k++) {
      if (skinWeight.getComponent(i, k) > 0) {
        (shape.bones[skinIndex.getComponent(i, k)] ??= new Box3()).expandByPoint(point);
      }
    }
  }
  return shape;
}

/**
 * Grows `box` round another, moved by an affine matrix.
 * @param {Box3} box
 * @param {Box3} from
 * @param {Matrix4} by
 */
export function enclose(box, { min, max }, { elements: e }) {
  if (!(min.x <= max.x)) {
    return box;
  }
  const x = (max.x - min.x) / 2;
  const y = (max.y - min.y) / 2;
  const z = (max.z - min.z) / 2;
  const [centreX, centreY, centreZ] = [min.x + x, min.y + y, min.z + z];
  for (let row = 0; row < 3; row++) {
    point.setComponent(row, e[row] * centreX + e[row + 4] * centreY + e[row + 8] * centreZ + e[row + 12]);
    other.setComponent(row, Math.abs(e[row]) * x + Math.abs(e[row + 4]) * y + Math.abs(e[row + 8]) * z);
  }
  box.max.max(point.add(other));
  box.min.min(point.addScaledVector(other, -2));
  return box;
}

/**
 * Sets `reach` to how far morphs and displacement move any vertex.
 * @param {Part} part
 * @param {Box3[]} morphs
 */
function findReach(part, morphs) {
  reach.min.setScalar(0);
  reach.max.setScalar(0);
  for (let i = 0; i < morphs.length; i++) {
    // Instances have a weight each, taken to lie from 0 to 1.
    const varies = !!Object(part).morphTexture;
    const weight = varies ? 1 : (part.morphTargetInfluences?.[i] ?? 0);
    moved.makeEmpty().expandByPoint(point.copy(morphs[i].min).multiplyScalar(weight));
    moved.expandByPoint(point.copy(morphs[i].max).multiplyScalar(weight));
    moved.expandByPoint(varies ? point.setScalar(0) : point);
    reach.min.add(moved.min);
    reach.max.add(moved.max);
  }
  for (const material of Array.isArray(part.material) ? part.material : [part.material]) {
    const { displacementMap, displacementScale, displacementBias } = Object(material);
    if (displacementMap) {
      reach.expandByScalar(Math.abs(displacementScale) + Math.abs(displacementBias));
    }
  }
}

/**
 * @param {Box3} box
 * @param {Box3} from
 */
function stretch(box, from) {
  box.min.addVectors(from.min, reach.min);
  box.max.addVectors(from.max, reach.max);
  return box;
}

/** @param {Part} part */
function shapeOf(part) {
  const { geometry } = part;
  const { position } = geometry.attributes;
  const version = versionOf(position);
  let kept = shapes.get(geometry);
  if (kept?.position !== position || kept.version !== version) {
    shapes.set(geometry, (kept = { position, version, shape: measure(geometry) }));
  }
  findReach(part, kept.shape.morphs);
  return kept.shape;
}

/**
 * A function that grows a box round one instance of an instanced or batched mesh, if that is drawn.
 * @param {Instances} part
 * @returns {(box: Box3, index: number, given?: Box3) => void} `given` takes the place of the geometry's box
 */
export function instanceBounds(part) {
  const local = "isInstancedMesh" in part ? stretch(new Box3(), shapeOf(part).box) : undefined;
  return (box, index, given) => {
    if ("isInstancedMesh" in part ? index < part.count : hasBatched(part, index)) {
      const from =
        given ??
        local ??
        /** @type {import("three").BatchedMesh} */ (part).getBoundingBoxAt(Object(part).getGeometryIdAt(index), own);
      part.getMatrixAt(index, matrix);
      enclose(box, /** @type {Box3} */ (from), matrix.premultiply(part.matrixWorld));
    }
  };
}

/**
 * @param {import("three").BatchedMesh} batch
 * @param {number} index
 */
function hasBatched(batch, index) {
  try {
    return batch.getVisibleAt(index);
  } catch {
    return false; // three has no other way to tell that an instance was deleted
  }
}

/**
 * Does a shader put the part where its geometry does not tell? Games say so by turning culling off.
 * @param {Part} part
 */
function isShaped(part) {
  const { material, geometry } = part;
  const hasOwnShader = (/** @type {object} */ each) =>
    "isShaderMaterial" in each || Object.hasOwn(each, "onBeforeCompile");
  return (
    !geometry.attributes.position ||
    "isInstancedBufferGeometry" in geometry ||
    "isPoints" in part ||
    ("isSprite" in part && !Object(material).sizeAttenuation) ||
    (!part.frustumCulled && [material].flat().some(hasOwnShader))
  );
}

/**
 * Grows `box` round a part as it is posed now, in the world. False: that cannot be known.
 * @param {Box3} box
 * @param {Part | Instances | import("three").SkinnedMesh | import("three").Sprite} part
 */
export function enclosePart(box, part) {
  if (isShaped(/** @type {Part} */ (part))) {
    return false;
  }
  if ("isSprite" in part) {
    const radius = part.matrixWorld.getMaxScaleOnAxis() * (Math.hypot(part.center.x - 0.5, part.center.y - 0.5) + 0.71);
    box.union(own.setFromCenterAndSize(point.setFromMatrixPosition(part.matrixWorld), other.setScalar(2 * radius)));
  } else if ("isBatchedMesh" in part) {
    part.computeBoundingBox();
    enclose(box, /** @type {Box3} */ (part.boundingBox), part.matrixWorld);
  } else if ("isSkinnedMesh" in part) {
    // A vertex lies among the places to which each of its bones would take it.
    const { bones, boneInverses } = part.skeleton;
    outer.multiplyMatrices(part.matrixWorld, part.bindMatrixInverse);
    shapeOf(part).bones.forEach((from, i) => {
      matrix.multiplyMatrices(outer, bones[i].matrixWorld).multiply(boneInverses[i]).multiply(part.bindMatrix);
      enclose(box, stretch(own, from), matrix);
    });
  } else if ("isInstancedMesh" in part) {
    stretch(own, shapeOf(part).box);
    moved.makeEmpty();
    for (let i = 0; i < part.count; i++) {
      enclose(moved, own, matrix.fromArray(part.instanceMatrix.array, 16 * i));
    }
    enclose(box, moved, part.matrixWorld);
  } else {
    enclose(box, stretch(own, shapeOf(part).box), part.matrixWorld);
  }
  return true;
}

/** @typedef {import("./parts.js").Part} Part */
/** @typedef {import("three").InstancedMesh | import("three").BatchedMesh} Instances */
/** @typedef {import("three").BufferAttribute | import("three").InterleavedBufferAttribute} Attribute */

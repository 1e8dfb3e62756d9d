// The marks of a render that ask for a hole, and what could stand before them.
import { Box3, Ray, Sphere, Vector3 } from "three";

import { enclose, enclosePart, instanceBounds } from "../core/bounds.js";
import { findParts } from "../core/parts.js";
import { WHOLE } from "../highlight/mark.js";

const MAX_SUBJECTS = 8;

const eye = new Vector3();
const ray = new Ray();
const around = new Sphere();
const sphere = new Sphere();

/**
 * @param {import("three").Object3D} object
 * @param {Part[]} parts
 * @param {number} instance
 * @param {Box3} [bounds] the game's
 */
function boxOf(object, parts, instance, bounds) {
  const box = new Box3();
  if (instance !== WHOLE) {
    parts.forEach((part) =>
      instanceBounds(/** @type {import("../core/bounds.js").Instances} */ (part))(box, instance, bounds),
    );
  } else if (bounds) {
    enclose(box, bounds, object.matrixWorld);
  } else {
    parts.forEach((part) => enclosePart(box, part) || box.expandByObject(part));
  }
  return box;
}

/**
 * Those that three draws, and of too many the nearest.
 * @param {import("../core/stage.js").Stage} stage
 * @param {import("three").Camera} camera
 * @param {Set<import("three").Object3D>} drawn
 */
export function findSubjects({ marks }, camera, drawn) {
  /** @type {Subject[]} */
  const subjects = [];
  eye.setFromMatrixPosition(camera.matrixWorld);
  marks.forEach((all, object) =>
    all.forEach((mark, instance) => {
      const values = mark.look?.cutout;
      const parts = values
        ? findParts(object, (part) => drawn.has(part) && (instance === WHOLE || "getMatrixAt" in part))
        : [];
      const box = parts.length ? boxOf(object, parts, instance, mark.bounds) : undefined;
      if (values && box && Number.isFinite(box.min.distanceTo(box.max)) && !box.min.equals(box.max)) {
        subjects.push({ mark, values, instance, parts, box });
      }
    }),
  );
  return subjects.sort((a, b) => a.box.distanceToPoint(eye) - b.box.distanceToPoint(eye)).slice(0, MAX_SUBJECTS);
}

/**
 * False if the part is surely not between the camera and the subject.
 * @param {Part} part
 * @param {Subject} subject
 * @param {import("three").Camera} camera
 */
export function mayHide(part, { box }, camera) {
  const own =
    "boundingSphere" in part ? /** @type {Sphere | null} */ (part.boundingSphere) : part.geometry.boundingSphere;
  if (!own || !part.frustumCulled) {
    return true;
  }
  ray.origin.copy(box.getBoundingSphere(around).center);
  if (camera.projectionMatrix.elements[11]) {
    ray.lookAt(eye.setFromMatrixPosition(camera.matrixWorld));
  } else {
    ray.direction.setFromMatrixColumn(camera.matrixWorld, 2).normalize();
  }
  sphere.copy(own).applyMatrix4(part.matrixWorld);
  return ray.distanceToPoint(sphere.center) <= sphere.radius + around.radius;
}

/**
 * @typedef {object} Subject
 * @property {import("../highlight/mark.js").Mark} mark
 * @property {NonNullable<import("../highlight/mark.js").Look["cutout"]>} values of its dfx_cutout
 * @property {number} instance
 * @property {Part[]} parts
 * @property {Box3} box
 */

/** @typedef {import("../core/parts.js").Part} Part */

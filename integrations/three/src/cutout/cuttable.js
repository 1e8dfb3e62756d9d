// What may be cut. That belongs to a draw and not to a material, which a wall and a subject may share.
import { WeakList } from "../core/weak-list.js";
import { NEEDS_GLSL3, canPatch } from "./material.js";

export class Cuttable {
  /** @type {WeakList<import("three").EventDispatcher<{dispose: object}>, {caps: boolean}>} objects and materials */
  added = new WeakList();
  #marks;
  /** @type {WeakSet<import("three").Material>} those that the console has been told of */
  #refused = new WeakSet();

  /** @param {import("../core/stage.js").Stage} stage */
  constructor(stage) {
    this.#marks = stage.marks;
  }

  /** @param {import("three").Object3D} object */
  #isSubject(object) {
    for (const mark of this.#marks.get(object)?.values() ?? []) {
      if (mark.look?.cutout) {
        return true;
      }
    }
    return false;
  }

  /**
   * The options that a part was added with, if it may be cut where it has this material.
   * @param {import("three").Object3D} part
   * @param {import("three").Material | undefined} material
   */
  findWith(part, material) {
    let found = material && this.added.get(material);
    for (let step = /** @type {typeof part | null} */ (part); step; step = step.parent) {
      if (this.#isSubject(step)) {
        return undefined;
      }
      found ??= this.added.get(step);
    }
    if (!found || !material || canPatch(material)) {
      return material && found;
    }
    if (!this.#refused.has(material)) {
      this.#refused.add(material);
      console.warn(`depthfx: ${part.name ? JSON.stringify(part.name) : `a ${part.type}`} stays whole: ${NEEDS_GLSL3}`);
    }
    return undefined;
  }

  /**
   * @param {import("three").Object3D} part
   * @param {{materialIndex?: number} | null} [group] or a face
   */
  find(part, group) {
    const { material } = Object(part);
    return this.findWith(part, Array.isArray(material) ? material[group?.materialIndex ?? 0] : material);
  }
}

// depthfx/three/cutout.js: holes that open in whatever hides a subject.
import built from "built/cutout.js";

import { Library } from "./core/library.js";
import { readSwitch, refuse, requireKeys, requireKind } from "./core/options.js";
import { stageOf } from "./core/stage.js";
import { Holes } from "./cutout/holes.js";
import { NEEDS_GLSL3, canPatch } from "./cutout/material.js";

/** Opens a hole for each marked object whose style has a `cutout`, in what has been added here. */
export class Cutouts {
  /** False: the holes close. */
  enabled = true;
  #stage;
  #holes;

  /**
   * Use `Cutouts.create`.
   * @private
   * @param {import("./index.js").DepthFX} fx
   * @param {Library} library
   */
  constructor(fx, library) {
    this.#stage = stageOf(fx);
    if ([...this.#stage.effects].some((effect) => effect instanceof Holes)) {
      throw new Error("depthfx: fx has a Cutouts already. Use that one, or dispose of it.");
    }
    this.#holes = new Holes(this.#stage, library, library.glsl, () => this.enabled && fx.enabled);
    this.#stage.effects.add(this.#holes);
  }

  /** @param {import("./index.js").DepthFX} fx */
  static async create(fx) {
    return new Cutouts(fx, await Library.load(stageOf(fx).renderer, built));
  }

  /**
   * Lets an object and all that is ever below it be cut, or all that has a material. A subject is never cut.
   * @param {import("three").Object3D | import("three").Material} thing
   * @param {object} [options]
   * @param {boolean} [options.caps] false for open shells, whose back faces are not the inside of anything
   */
  add(thing, options = {}) {
    if (!this.#stage.effects.has(this.#holes)) {
      throw new Error("depthfx: this Cutouts was disposed of. Create another.");
    }
    if (!Object(thing).isObject3D && !Object(thing).isMaterial) {
      refuse("thing", thing, "a THREE.Object3D or a THREE.Material");
    }
    requireKeys("options", options, ["caps"]);
    const caps = readSwitch("options.caps", options.caps ?? true);
    const material = "isMaterial" in thing ? thing : Object(thing).material;
    if (material && ![material].flat().some(canPatch)) {
      throw new TypeError(`depthfx: ${NEEDS_GLSL3}`);
    }
    this.#holes.cuttable.added.set(thing, { caps });
  }

  /**
   * Undoes `add`.
   * @param {import("three").Object3D | import("three").Material} thing
   */
  remove(thing) {
    this.#holes.cuttable.added.delete(thing);
  }

  /**
   * Is a cuttable surface at this point of the world cut away? It asks nothing of the GPU.
   * @param {import("three").Vector3} point
   * @param {import("three").Camera} [camera] whose last render to answer for; that of the last render
   */
  isCut(point, camera) {
    requireKind("point", point, "Vector3");
    if (camera !== undefined) {
      requireKind("camera", camera, "Camera");
    }
    return this.#holes.contains(point, camera);
  }

  /**
   * A Raycaster's hits, without those on what is cut away.
   * @template {import("three").Intersection} Hit
   * @param {Hit[]} hits
   * @param {import("three").Camera} [camera] as for `isCut`
   */
  filter(hits, camera) {
    if (!Array.isArray(hits)) {
      refuse("hits", hits, "the array that a Raycaster gives");
    }
    return hits.filter(
      ({ object, face, point }) => !(this.#holes.cuttable.find(object, face) && this.isCut(point, camera)),
    );
  }

  /** Gives the materials back as they were. */
  dispose() {
    this.#holes.dispose();
  }
}

// depthfx/three/overlap.js: surfaces that colour themselves by the gap to what is behind them.
import built from "built/overlap.js";

import { Library } from "./core/library.js";
import { readChoice, refuse, requireKeys, requireKind } from "./core/options.js";
import { stageOf } from "./core/stage.js";
import { readSettings } from "./overlap/settings.js";
import { Surfaces } from "./overlap/surfaces.js";

const MAX_VOLUMES = 16;
const MATERIALS = ["MeshStandard", "MeshPhong", "MeshLambert", "MeshToon", "MeshBasic", "Sprite", "Points"];

/** Foam, night vision, shields and soft particles, on a scene's own materials. */
export class Overlap {
  /**
   * The seconds that move foam and ripples. Null: the page's clock.
   * @type {number | null}
   */
  time = null;
  #stage;
  #library;
  #surfaces;
  #struct;

  /**
   * Use `Overlap.create`.
   * @private
   * @param {import("./core/stage.js").Stage} stage
   * @param {Library} library
   */
  constructor(stage, library) {
    this.#stage = stage;
    this.#library = library;
    this.#struct = library.struct("dfx_overlap");
    this.#surfaces = new Surfaces(stage, library, library.glsl, this);
    stage.effects.add(this.#surfaces);
  }

  /** @param {import("./index.js").DepthFX} fx */
  static async create(fx) {
    const library = await Library.load(stageOf(fx).renderer, built);
    return new Overlap(stageOf(fx), library);
  }

  /**
   * @param {unknown} thing
   * @param {"Material" | "Object3D"} kind
   */
  #require(thing, kind) {
    if (!this.#stage.effects.has(this.#surfaces)) {
      throw new Error("depthfx: this Overlap was disposed of. Create another.");
    }
    requireKind(kind === "Material" ? "material" : "object", thing, kind);
  }

  /**
   * Gives a material overlap, or changes its settings. It becomes transparent and writes no depth.
   * @param {import("three").Material} material
   * @param {OverlapSettings} settings
   */
  apply(material, settings) {
    this.#require(material, "Material");
    if (!MATERIALS.some((kind) => `is${kind}Material` in material)) {
      refuse("material", material.type, `one of three's own: ${MATERIALS.map((kind) => `${kind}Material`).join(", ")}`);
    }
    this.#surfaces.set(material, readSettings(this.#library, this.#struct, settings));
  }

  /**
   * Has an object make no overlap, as a fish makes no foam.
   * @param {import("three").Object3D} object
   */
  leaveOut(object) {
    this.#require(object, "Object3D");
    this.#surfaces.leftOut.set(object, true);
  }

  /**
   * Makes an object's space, from -0.5 to 0.5 along its axes, a volume. An empty Object3D will do. No surface is drawn
   * inside a dry one, and one of water dims the surfaces that are seen through it.
   * @param {import("three").Object3D} object
   * @param {{kind?: "dry" | "water", shape?: "box" | "cylinder" | "sphere"}} [options]
   */
  addVolume(object, options = {}) {
    const { volumes } = this.#surfaces;
    this.#require(object, "Object3D");
    requireKeys("options", options, ["kind", "shape"]);
    const kind = readChoice("options.kind", options.kind ?? "dry", ["dry", "water"]);
    const shape = readChoice("options.shape", options.shape ?? "box", ["box", "cylinder", "sphere"]);
    if (volumes.size >= MAX_VOLUMES && !volumes.get(object)) {
      throw new RangeError(`depthfx: there are ${MAX_VOLUMES} volumes already. Remove one that is far away.`);
    }
    volumes.set(object, { kind, shape });
  }

  /**
   * Undoes `apply`, `leaveOut` or `addVolume`.
   * @param {import("three").Material | import("three").Object3D} thing
   */
  remove(thing) {
    const { materials, leftOut, volumes } = this.#surfaces;
    [materials, leftOut, volumes].forEach((list) => list.delete(/** @type {never} */ (thing)));
  }

  dispose() {
    this.#surfaces.dispose();
  }
}

/** @typedef {import("./overlap/settings.js").Settings} OverlapSettings */

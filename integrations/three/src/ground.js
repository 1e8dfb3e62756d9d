// depthfx/three/ground.js: snow, sand and mud that keep tracks.
import built from "built/ground.js";

import { Library } from "./core/library.js";
import { readNumber, refuse, requireKind } from "./core/options.js";
import { stageOf } from "./core/stage.js";
import { Field } from "./ground/field.js";
import { Layer } from "./ground/layer.js";
import { readSettings } from "./ground/settings.js";

/** @type {WeakMap<object, Field>} by material */
const covered = new WeakMap();

/** @param {import("three").Mesh} mesh */
function requireBareMesh(mesh) {
  requireKind("mesh", mesh, "Mesh");
  requireKind("mesh.material", mesh.material, "MeshStandardMaterial");
  if (
    "isInstancedMesh" in mesh ||
    "isBatchedMesh" in mesh ||
    "isSkinnedMesh" in mesh ||
    !mesh.geometry.attributes.position
  ) {
    refuse("mesh", mesh.type, "a plain Mesh with positions: one that is not instanced, batched or skinned");
  }
  if (covered.get(mesh.material)?.address) {
    throw new Error("depthfx: mesh.material has a layer already. Give each ground a material of its own.");
  }
}

/** A layer on a mesh, which objects dent with their drawn shapes. */
export class Ground {
  /** False: time passes only by `advance`. */
  autoAdvance = true;
  #library;
  #settings;
  #field;
  #layer;
  #lastId = 0;

  /**
   * Use `Ground.create`.
   * @private
   * @param {import("./core/stage.js").Stage} stage
   * @param {Library} library
   * @param {import("three").Mesh} mesh
   * @param {GroundSettings} settings
   */
  constructor(stage, library, mesh, settings) {
    requireBareMesh(mesh);
    this.#library = library;
    this.#settings = library.struct("dfx_field_settings");
    const look = readSettings(this.#settings, settings);
    const field = (this.#field = new Field(library, this.#settings));
    mesh.updateWorldMatrix(true, false);
    field.setBase(mesh);
    this.#layer = new Layer(stage, library, { field, mesh, glsl: library.glsl, look }, this);
    covered.set(mesh.material, field);
    stage.effects.add(this.#layer);
    mesh.addEventListener("dispose", () => this.dispose());
  }

  /**
   * @param {import("./index.js").DepthFX} fx
   * @param {import("three").Mesh} mesh the hard ground, with a MeshStandardMaterial of its own
   * @param {GroundSettings} [settings]
   */
  static async create(fx, mesh, settings = {}) {
    const library = await Library.load(stageOf(fx).renderer, built);
    return new Ground(stageOf(fx), library, mesh, settings);
  }

  get #live() {
    if (!this.#field.address) {
      throw new Error("depthfx: this Ground was disposed of. Create another.");
    }
    return this.#field;
  }

  /**
   * Replaces all settings, and keeps the tracks.
   * @param {GroundSettings} settings
   */
  set(settings) {
    const { address } = this.#live;
    const look = readSettings(this.#settings, settings);
    this.#library.check(() => this.#library.c.dfx_field_change_settings(address, this.#settings.address));
    this.#layer.setLook(look);
  }

  /**
   * From now on, an object and all below it dent the layer.
   * @param {import("three").Object3D} object
   * @param {number} [id] what queries and saves know it by; each gets one of its own if this is left out
   * @returns {number} that id
   */
  press(object, id) {
    const { actors } = this.#layer;
    requireKind("object", object, this.#live && "Object3D");
    if (id !== undefined && !Number.isInteger(readNumber("id", id, 1, 2 ** 31 - 1))) {
      refuse("id", id, "a whole number");
    }
    return actors.set(object, id ?? actors.get(object) ?? 2 ** 31 + ++this.#lastId);
  }

  /** @param {import("three").Object3D} object presses no more */
  lift(object) {
    this.#layer.actors.delete(object);
  }

  /**
   * Moves the layer's clock on: snow falls, and steep slopes slump.
   * @param {number} seconds
   */
  advance(seconds) {
    const { address } = this.#live;
    this.#library.check(() => this.#library.c.dfx_field_advance(address, readNumber("seconds", seconds, 0, 1e9)));
  }

  /**
   * The layer under a point of the world, or undefined beyond its edge.
   * @param {import("three").Vector3} point
   * @returns {Sample | undefined}
   */
  query(point) {
    requireKind("point", point, "Vector3");
    return this.#live.query(point);
  }

  /** Every track, in the format that all hosts of depthfx read. */
  save() {
    return this.#live.save();
  }

  /**
   * Replaces the tracks. A damaged save throws, and changes nothing.
   * @param {Uint8Array | ArrayBuffer} save
   */
  load(save) {
    const bytes = save instanceof ArrayBuffer ? new Uint8Array(save) : save;
    this.#live.load(bytes instanceof Uint8Array ? bytes : refuse("save", save, "the bytes that save() gave"));
  }

  /** Takes the layer off the mesh. */
  dispose() {
    this.#layer.dispose();
  }
}

/**
 * @typedef {object} Sample
 * @property {import("three").Vector3} position of the surface, with its dents and rims
 * @property {import("three").Vector3} normal
 * @property {number} dent below the untouched level; negative on a rim
 * @property {number} packing 0 loose to 1 hard
 * @property {number} actor the id of what last touched this place; 0 for nothing
 * @property {number} age seconds since then
 */

/** @typedef {import("./ground/settings.js").Settings} GroundSettings */

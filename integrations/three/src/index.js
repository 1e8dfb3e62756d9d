// depthfx/three: characters that show through walls, and outlines.
import * as built from "built/highlight.js";

import { Library } from "./core/library.js";
import { readNumber, refuse, requireKeys, requireKind } from "./core/options.js";
import { Stage, stages } from "./core/stage.js";
import { Highlights, WHOLE, hasInstances } from "./highlight/highlights.js";
import { readStyle } from "./highlight/style.js";

/**
 * @param {import("three").WebGLRenderer} renderer
 */
function requireWebGL2(renderer) {
  if (Object(renderer).isWebGPURenderer) {
    throw new Error("depthfx: WebGPURenderer is not supported, even on its WebGL back end. Use THREE.WebGLRenderer.");
  }
  requireKind("renderer", renderer, "WebGLRenderer");
  if (!("texStorage2D" in renderer.getContext())) {
    throw new Error("depthfx: the renderer runs on WebGL 1. Use three r187 or later, which needs WebGL 2.");
  }
}

/** @param {unknown} instance */
function readInstance(instance) {
  const isGood = instance === undefined || (Number.isInteger(instance) && Number(instance) >= 0);
  return isGood ? Number(instance ?? WHOLE) : refuse("instance", instance, "an instance's index");
}

/** Highlights for one scene on one renderer. They appear in each `renderer.render(scene, camera)`. */
export class DepthFX {
  /** False: renders get no highlights. */
  enabled = true;
  /** False: highlights go through a composer's passes, to bloom or be distorted with the scene. */
  afterPasses = true;
  /** Draws the depth and the subjects as the library received them. */
  debugView = false;
  #intensity = 1;
  #stage;
  #library;
  #highlights;
  #style;
  #lastStyle = new Uint8Array(0);
  #visibility;
  #lastId = 0;

  /**
   * Use `DepthFX.create`.
   * @private
   * @param {Stage} stage
   * @param {Library} library
   */
  constructor(stage, library) {
    this.#stage = stage;
    this.#library = library;
    this.#style = library.struct("dfx_style");
    this.#visibility = library.struct("dfx_visibility");
    this.#highlights = new Highlights(stage, library, built.glsl, this);
    stage.effects.add(this.#highlights);
    stages.set(this, stage);
  }

  /**
   * @param {import("three").WebGLRenderer} renderer
   * @param {import("three").Scene} scene
   */
  static async create(renderer, scene) {
    requireWebGL2(renderer);
    requireKind("scene", scene, "Scene");
    const library = await Library.load(renderer, built);
    return new DepthFX(new Stage(renderer, scene), library);
  }

  /** Only renders with this camera get highlights. Null: all but those of mirrors and cube maps. */
  get camera() {
    return this.#stage.camera;
  }

  set camera(value) {
    if (value !== null) {
      requireKind("camera", value, "Camera");
    }
    this.#stage.camera = value;
  }

  /** Dims every style, from 1 to 0. */
  get intensity() {
    return this.#intensity;
  }

  set intensity(value) {
    this.#intensity = readNumber("intensity", value, 0, 1);
  }

  /** @param {import("three").Object3D} object */
  #require(object) {
    if (!stages.has(this)) {
      throw new Error("depthfx: this DepthFX was disposed of. Create another.");
    }
    requireKind("object", object, "Object3D");
  }

  /**
   * Marks an object and all below it as one silhouette, or changes its style. The style is copied.
   * @param {import("three").Object3D} object
   * @param {Style} style
   * @param {object} [options]
   * @param {number} [options.instance] marks this one instance of the instanced or batched meshes there
   * @param {import("three").Box3} [options.bounds] round the shape in the object's space, if a shader moves it
   */
  highlight(object, style, options = {}) {
    this.#require(object);
    requireKeys("options", options, ["instance", "bounds"]);
    const instance = readInstance(options.instance);
    if (instance !== WHOLE && !hasInstances(object)) {
      let isInstanced = false;
      object.traverse((part) => (isInstanced ||= hasInstances(part)));
      isInstanced || refuse("instance", instance, "one only for an object with an InstancedMesh or a BatchedMesh");
    }
    if (options.bounds !== undefined) {
      requireKind("bounds", options.bounds, "Box3");
    }
    readStyle("style", style, this.#style.clear());
    const { bytes } = this.#style;
    if (bytes.some((byte, index) => byte !== this.#lastStyle[index])) {
      this.#lastStyle = bytes.slice();
    }
    const { marks, renders } = this.#highlights;
    const all = marks.get(object) ?? marks.set(object, new Map());
    const old = all.get(instance) ?? { id: 0, made: renders, drawn: -1, since: 0 };
    all.set(instance, { ...old, style: this.#lastStyle, bounds: options.bounds?.clone() });
  }

  /**
   * @param {import("three").Object3D} object
   * @param {number} [instance] without it, every mark of the object goes
   */
  unhighlight(object, instance) {
    requireKind("object", object, "Object3D");
    const { marks } = this.#highlights;
    const all = marks.get(object);
    all?.delete(readInstance(instance));
    if (instance === undefined || !all?.size) {
      marks.delete(object);
    }
  }

  /**
   * How much of a marked object was hidden a few frames ago. The first call starts the measuring, and the answer is
   * undefined until one has come back from the GPU. What is not on screen has no pixels.
   * @param {import("three").Object3D} object
   * @param {number} [instance]
   * @returns {{hidden: number, pixels: number} | undefined} `hidden` is the share of `pixels`, from 0 to 1
   */
  visibility(object, instance) {
    this.#require(object);
    const { marks, renders } = this.#highlights;
    const mark = marks.get(object)?.get(readInstance(instance));
    if (!mark) {
      throw new Error("depthfx: the object has no highlight to measure. Give it one; a style of {} draws nothing.");
    }
    const { c, instance: fx } = this.#library;
    const found = this.#visibility;
    mark.id ||= ++this.#lastId;
    if (mark.drawn !== renders) {
      return mark.made === renders ? undefined : { hidden: 0, pixels: 0 };
    }
    return !fx || c.dfx_gl_get_visibility(fx, mark.id, found.address) || found.get("ints", "frame") < mark.since
      ? undefined
      : { hidden: found.get("floats", "hidden"), pixels: found.get("ints", "pixels") };
  }

  /**
   * Lets no highlight show through an object.
   * @param {import("three").Object3D} object
   */
  block(object) {
    this.#require(object);
    this.#highlights.blockers.set(object, true);
  }

  /** @param {import("three").Object3D} object */
  unblock(object) {
    this.#highlights.blockers.delete(object);
  }

  /** Has the next render compile every shader, so that the first highlight causes no hitch. For a loading screen. */
  prepare() {
    this.#highlights.isToPrepare = true;
  }

  /** Frees all that it holds, with its overlaps and grounds. */
  dispose() {
    stages.get(this)?.dispose();
    stages.delete(this);
  }
}

/** @typedef {import("./highlight/style.js").Style} Style */

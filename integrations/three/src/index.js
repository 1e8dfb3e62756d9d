// depthfx/three: characters that show through walls, and outlines.
import { Library } from "./core/library.js";
import { readColor, readNumber, refuse, requireKeys, requireKind } from "./core/options.js";
import { Stage, stages } from "./core/stage.js";
import { Highlights, hasInstances } from "./highlight/highlights.js";
import { Mark, WHOLE } from "./highlight/mark.js";
import { MAX_TEXTURES } from "./highlight/patterns.js";
import { listCutout, readStyle } from "./highlight/style.js";
// Last, so that its bulk does not part the code above, which compresses better in one piece.
import built from "built/highlight.js";

const LONGEST = 1e6; // seconds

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

/**
 * @param {import("three").Object3D} object
 * @param {unknown} given
 */
function readInstanceOf(object, given) {
  const instance = readInstance(given);
  if (instance !== WHOLE && !hasInstances(object)) {
    let isInstanced = false;
    object.traverse((part) => (isInstanced ||= hasInstances(part)));
    isInstanced || refuse("instance", instance, "one only for an object with an InstancedMesh or a BatchedMesh");
  }
  return instance;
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
  /** @type {import("./highlight/mark.js").Look | undefined} */
  #lastLook;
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
    this.#highlights = new Highlights(stage, library, library.glsl, this);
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

  /** The seconds that move patterns, fades, flashes and holes. Null: the page's clock. */
  get time() {
    return this.#stage.time;
  }

  set time(value) {
    this.#stage.time = value === null ? null : readNumber("time", value, 0, 1e9);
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
   * @param {import("three").Object3D} object
   * @param {number} instance
   */
  #markOf(object, instance) {
    const { marks } = this.#stage;
    const all = marks.get(object) ?? marks.set(object, new Map());
    const mark = all.get(instance) ?? new Mark(this.#highlights.renders);
    all.set(instance, mark);
    return mark;
  }

  /**
   * A style that is like the last one shares its look.
   * @param {Style} style
   * @param {Mark | undefined} replaced
   */
  #read(style, replaced) {
    readStyle("style", style, this.#style.clear());
    const { bytes } = this.#style;
    const textures = [style.fill?.texture, style.overlay?.texture];
    const cutout = style.cutout && listCutout("style.cutout", style.cutout);
    const last = this.#lastLook;
    /** @type {(one: Uint8Array | unknown[], other: Uint8Array | unknown[]) => boolean} */
    const same = (one, other) => one.every((value, index) => value === other[index]);
    if (last && !cutout && !last.cutout && same(bytes, last.bytes) && same(textures, last.textures)) {
      return last;
    }
    if (textures.some(Boolean)) {
      const used = new Set([undefined, ...textures]);
      this.#stage.marks.forEach((all) =>
        all.forEach((mark) => mark === replaced || mark.look?.textures.forEach((each) => used.add(each))),
      );
      if (used.size - 1 > MAX_TEXTURES) {
        throw new RangeError(
          `depthfx: style has a texture too many. The styles in use may have ${MAX_TEXTURES} in all.`,
        );
      }
    }
    const needsBox = !!(
      style.max_distance ||
      style.outline?.world_width ||
      style.fill?.follow ||
      style.overlay?.follow
    );
    return (this.#lastLook = { bytes: bytes.slice(), textures, needsBox, cutout });
  }

  /**
   * Marks an object and all below it as one silhouette, or changes its style. The style is copied.
   * @param {import("three").Object3D} object
   * @param {Style} style
   * @param {object} [options]
   * @param {number} [options.instance] marks this one instance of the instanced or batched meshes there
   * @param {import("three").Box3} [options.bounds] round the shape in the object's space, if a shader moves it
   * @param {number} [options.opacity] of this mark alone, from 0 to 1; 1
   * @param {number} [options.fade] seconds in which it gets there, from nothing if the mark is new; 0
   */
  highlight(object, style, options = {}) {
    this.#require(object);
    requireKeys("options", options, ["instance", "bounds", "opacity", "fade"]);
    const instance = readInstanceOf(object, options.instance);
    const opacity = readNumber("options.opacity", options.opacity ?? 1, 0, 1);
    const seconds = readNumber("options.fade", options.fade ?? 0, 0, LONGEST);
    if (options.bounds !== undefined) {
      requireKind("bounds", options.bounds, "Box3");
    }
    const look = this.#read(style, this.#stage.marks.get(object)?.get(instance));
    const mark = Object.assign(this.#markOf(object, instance), { look, bounds: options.bounds?.clone() });
    mark.fade(opacity, seconds, this.#stage.now);
  }

  /**
   * Takes a mark from its present opacity to another. At 0 nothing is drawn for it. An object with no mark is left alone.
   * @param {import("three").Object3D} object
   * @param {number} opacity from 0 to 1
   * @param {object} [options]
   * @param {number} [options.seconds] 0.25
   * @param {number} [options.instance] without it, every mark of the object fades
   */
  fade(object, opacity, options = {}) {
    this.#require(object);
    requireKeys("options", options, ["seconds", "instance"]);
    readNumber("opacity", opacity, 0, 1);
    const seconds = readNumber("options.seconds", options.seconds ?? 0.25, 0, LONGEST);
    const { now } = this.#stage;
    this.#marksOf(object, options.instance).forEach((mark) => mark?.look && mark.fade(opacity, seconds, now));
  }

  /**
   * Covers the visible parts of an object, marked or not, with a colour that dies away. The next frame shows it in
   * full, however late that comes.
   * @param {import("three").Object3D} object
   * @param {object} [options]
   * @param {import("./core/options.js").Colour} [options.color] white
   * @param {number} [options.seconds] 0.2
   * @param {number} [options.instance]
   */
  flash(object, options = {}) {
    this.#require(object);
    requireKeys("options", options, ["color", "seconds", "instance"]);
    const color = readColor("options.color", options.color ?? "white");
    const seconds = readNumber("options.seconds", options.seconds ?? 0.2, 0.001, LONGEST);
    const instance = readInstanceOf(object, options.instance);
    if (this.enabled) {
      this.#markOf(object, instance).flash = { color, seconds };
    }
  }

  /**
   * @param {import("three").Object3D} object
   * @param {number} [instance] without it, all of them
   */
  #marksOf(object, instance) {
    const all = this.#stage.marks.get(object);
    const index = readInstance(instance);
    return instance === undefined ? [...(all?.values() ?? [])] : [all?.get(index)];
  }

  /**
   * A flash that is under way runs to its end.
   * @param {import("three").Object3D} object
   * @param {number} [instance] without it, every mark of the object goes
   */
  unhighlight(object, instance) {
    requireKind("object", object, "Object3D");
    for (const mark of this.#marksOf(object, instance)) {
      if (mark) {
        Object.assign(mark, { look: undefined, id: 0, made: this.#highlights.renders, drawn: -1 }).fade(0, 0, 0);
      }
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
    const { renders } = this.#highlights;
    const mark = this.#stage.marks.get(object)?.get(readInstance(instance));
    if (!mark?.look) {
      throw new Error("depthfx: the object has no highlight to measure. Give it one; a style of {} draws nothing.");
    }
    const { c, instance: fx } = this.#library;
    const found = this.#visibility;
    // One that has faded away was left out of the renders so far.
    if (!mark.id && !mark.opacity(this.#stage.now)) {
      mark.made = renders;
    }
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

  /** Frees all that it holds, with its cut-outs, overlaps and grounds. */
  dispose() {
    stages.get(this)?.dispose();
    stages.delete(this);
  }
}

/** @typedef {import("./highlight/style.js").Style} Style */

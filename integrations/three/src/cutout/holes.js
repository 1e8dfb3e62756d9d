// Has the library move the holes at the start of each render, and keeps those of each camera apart.
import { writesDepth } from "../core/depth.js";
import { Scratch } from "../core/heap.js";
import { drawPart, whileCapturing } from "../core/parts.js";
import { Crowds } from "../highlight/crowds.js";
import { WHOLE } from "../highlight/mark.js";
import { isSolid } from "../highlight/occluders.js";
import { Cuttable } from "./cuttable.js";
import { Draws } from "./draws.js";
import { canPatch } from "./material.js";
import { findSubjects, mayHide } from "./subjects.js";

const MAX_VIEWS = 4;
const SOFT = 1;

export class Holes {
  /** A pass that draws normals or depth, as for ambient occlusion, must have the holes too. */
  shapesScene = true;
  #stage;
  #library;
  #isOn;
  #draws;
  #crowds;
  #scratch;
  #all;
  #cutout;
  #inputs;
  /** @type {View[]} the last to be used comes first */
  #views = Array.from({ length: MAX_VIEWS }, (_, index) => ({ index, camera: -1, time: 0, isSoft: false }));
  /** @type {WeakMap<object, number>} by mark */
  #ids = new WeakMap();
  #lastId = 0;
  /** @type {Render | undefined} */
  #render;

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("../core/library.js").Library} library
   * @param {Record<string, string>} glsl
   * @param {() => boolean} isOn
   */
  constructor(stage, library, glsl, isOn) {
    this.#stage = stage;
    this.#library = library;
    this.#isOn = isOn;
    this.cuttable = new Cuttable(stage);
    this.#draws = new Draws(stage, this.cuttable, glsl);
    this.#crowds = new Crowds(glsl);
    this.#scratch = new Scratch(library.heap);
    this.#all = library.struct("dfx_cutouts");
    this.#cutout = library.struct("dfx_cutout");
    this.#inputs = library.struct("dfx_gl_shader_inputs");
  }

  /** @param {Render} render */
  begin(render) {
    return this.cuttable.added.size > 0 && render.isForViewer && !this.#render;
  }

  /**
   * Comes again for each target and each camera of the render.
   * @param {Camera} camera
   * @param {Render} render
   */
  first(camera, render) {
    const { renderer, scene } = this.#stage;
    const { c, heap, gl } = this.#library;
    const { opaque, transmissive, transparent } = render.list();
    const items = [...opaque, ...transmissive, ...transparent];
    const cuttable = items.filter(({ object, material }) => this.cuttable.findWith(object, material));
    this.#render = render;
    render.undo.push(() => (this.#render = undefined));
    this.#draws.end();
    cuttable.forEach(({ material }) => this.#draws.patch(material));
    if (scene.overrideMaterial && canPatch(scene.overrideMaterial)) {
      this.#draws.patch(scene.overrideMaterial);
    }
    const subjects = this.#isOn() ? findSubjects(this.#stage, camera, new Set(items.map(({ object }) => object))) : [];
    const view = this.#viewOf(camera);
    this.#update(view, camera, subjects, cuttable);
    if (this.#countHoles(view)) {
      const target = renderer.getRenderTarget();
      const hasSoftSamples =
        view.isSoft && !scene.overrideMaterial && !!(target ? target.samples : gl.getContextAttributes()?.antialias);
      c.dfx_gl_get_cutout_inputs(this.#library.instance, view.index, this.#inputs.address);
      const start = this.#inputs.get("ints", "bytes") / 4;
      const inputs = heap.views.floats.slice(start, start + this.#inputs.get("ints", "byte_count") / 4);
      this.#draws.begin({ render, camera, inputs, hasSoftSamples });
    }
  }

  /**
   * A new camera takes over the view that has been idle longest.
   * @param {Camera} camera
   */
  #viewOf(camera) {
    const [view] = this.#views.splice(
      this.#views.findIndex((each) => each.camera === camera.id),
      1,
    );
    this.#views.unshift(Object.assign(view, { camera: camera.id }));
    return view;
  }

  /** @param {View} view */
  #countHoles(view) {
    return this.#library.c.dfx_gl_count_holes(this.#library.instance, view.index);
  }

  /**
   * @param {View} view
   * @param {Camera} camera
   * @param {Subject[]} subjects
   * @param {import("three").RenderItem[]} cuttable
   */
  #update(view, camera, subjects, cuttable) {
    const library = this.#library;
    const { now, renderer, scene } = this.#stage;
    const seconds = Math.max(now - view.time, 0);
    const isOpen = this.#countHoles(view) > 0;
    view.time = now;
    view.isSoft &&= isOpen;
    if (!subjects.length && !isOpen && !view.hadSubjects) {
      return;
    }
    view.hadSubjects = subjects.length > 0;
    this.#all
      .set("floats", "seconds", seconds)
      .set("ints", "subjects", this.#write(view, subjects))
      .set("ints", "count", subjects.length)
      .set("ints", "view", view.index)
      // With three's own up, the library tells from the camera whether the world's is Y or Z.
      .set("floats", "up", scene.up.y === 1 ? [0, 0, 0] : scene.up.toArray());
    this.#crowds.clear();
    library.draws = {
      draw_subject: (index) => this.#drawSubject(camera, subjects[index]),
      draw_cuttable: () => this.#drawCuttable(camera, subjects, cuttable),
    };
    try {
      library.run((fx) =>
        whileCapturing(renderer, () => library.c.update(fx, library.describe(camera).address, this.#all.address)),
      );
    } finally {
      library.draws = {};
    }
  }

  /**
   * Returns the address of the first dfx_cutout.
   * @param {View} view
   * @param {Subject[]} subjects
   */
  #write(view, subjects) {
    const cutout = this.#cutout;
    const first = this.#scratch.reserve(subjects.length * cutout.size);
    subjects.forEach(({ mark, values, box }, index) => {
      const id = this.#ids.get(mark) ?? ++this.#lastId;
      this.#ids.set(mark, id);
      cutout
        .clear()
        .set("ints", "id", id)
        .set("floats", "min", box.min.toArray())
        .set("floats", "max", box.max.toArray());
      values.forEach((value) => cutout.set(...value));
      view.isSoft ||= cutout.get("ints", "edge") === SOFT;
      this.#library.heap.views.bytes.set(cutout.bytes, first + index * cutout.size);
    });
    return first;
  }

  /**
   * @param {Camera} camera
   * @param {Subject} subject
   */
  #drawSubject(camera, { parts, instance }) {
    if (instance === WHOLE) {
      parts.forEach((part) => drawPart(this.#stage, camera, part));
    } else {
      this.#crowds.draw(this.#stage, camera, this.#crowds.add(parts, [instance]));
    }
  }

  /**
   * Glass opens no hole, though it is cut by one.
   * @param {Camera} camera
   * @param {Subject[]} subjects
   * @param {import("three").RenderItem[]} items
   */
  #drawCuttable(camera, subjects, items) {
    const hides = (/** @type {import("three").Material} */ material) =>
      material.transparent || Object(material).transmission ? isSolid({ material }) : true;
    const parts = new Set(items.filter(writesDepth).map(({ object }) => /** @type {Subject["parts"][0]} */ (object)));
    for (const part of parts) {
      if (subjects.some((subject) => mayHide(part, subject, camera))) {
        drawPart(this.#stage, camera, part, (material) =>
          this.cuttable.findWith(part, material) && hides(material) ? material : undefined,
        );
      }
    }
  }

  /**
   * @param {import("three").Vector3} point
   * @param {Camera} [camera]
   */
  contains(point, camera) {
    const { c, heap, instance } = this.#library;
    const view = camera ? this.#views.find((each) => each.camera === camera.id) : this.#views[0];
    const address = this.#scratch.reserve(3 * Float32Array.BYTES_PER_ELEMENT);
    heap.views.floats.set(point.toArray(), address / 4);
    return !!view && this.cuttable.added.size > 0 && !!c.dfx_gl_is_cut(instance, view.index, address);
  }

  release() {
    this.#library.release();
    this.#crowds.release();
  }

  dispose() {
    this.release();
    this.#draws.dispose();
    this.cuttable.added.clear();
    this.#stage.effects.delete(this);
  }
}

/**
 * One of the library's, with the id of the camera that has it.
 * @typedef {{index: number, camera: number, time: number, isSoft: boolean, hadSubjects?: boolean}} View
 */

/** @typedef {import("three").Camera} Camera */
/** @typedef {import("../core/stage.js").Render} Render */
/** @typedef {import("./subjects.js").Subject} Subject */

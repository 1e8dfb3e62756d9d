// The marked objects of a scene, and their part in each render.
import { Box3, ColorManagement, Frustum, Matrix4, SRGBTransfer, Vector2 } from "three";

import { enclose, enclosePart, instanceBounds } from "../core/bounds.js";
import { Depth } from "../core/depth.js";
import { drawPart, findParts, isShownIn, whileCapturing } from "../core/parts.js";
import { WeakList } from "../core/weak-list.js";
import { Crowds } from "./crowds.js";
import { List } from "./list.js";
import { WHOLE } from "./mark.js";
import { findLateSolids } from "./occluders.js";
import { Overlay } from "./overlay.js";
import { Patterns } from "./patterns.js";

const DEBUG_VIEW = 4;
const MAX_DISPLAY_SCALE = 8;

const box = new Box3();
const frustum = new Frustum();
const matrix = new Matrix4();
const size = new Vector2();

/** @param {object} part */
export const hasInstances = (part) => "isInstancedMesh" in part || "isBatchedMesh" in part;

/** @param {Box3} box */
const isFinite = ({ min, max }) => Number.isFinite(max.x - min.x + (max.y - min.y) + (max.z - min.z));

export class Highlights {
  /** @type {WeakList<import("three").Object3D, true>} */
  blockers = new WeakList();
  /** The count of renders that it took part in. */
  renders = 0;
  isToPrepare = false;
  #stage;
  #library;
  #settings;
  #depth;
  #list;
  #crowds;
  #overlay;
  #patterns = new Patterns();
  /** Of the render that is under way. */
  #now = 0;
  /** @type {Work | undefined} */
  #work;
  /** @type {import("three").RenderItem[] | undefined} set if the depth was copied before see-through things */
  #lateSolids;

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("../core/library.js").Library} library
   * @param {Record<string, string>} glsl
   * @param {import("../index.js").DepthFX} settings
   */
  constructor(stage, library, glsl, settings) {
    this.#stage = stage;
    this.#library = library;
    this.#settings = settings;
    this.#depth = new Depth(stage, library);
    this.#list = new List(library);
    this.#crowds = new Crowds(glsl);
    this.#overlay = new Overlay(stage.renderer);
    library.draws.draw_subject = (index) => this.#drawParts(this.#work?.subjects[index]);
    library.draws.draw_blockers = () => this.#drawParts(this.#work?.blockers);
    library.draws.draw_crowd = (index) =>
      this.#work && this.#crowds.draw(stage, this.#work.camera, this.#work.crowds[index]);
  }

  /** @param {Part[]} parts */
  #drawParts(parts = []) {
    for (const part of parts) {
      drawPart(this.#stage, /** @type {Work} */ (this.#work).camera, part);
    }
  }

  /** @param {Render} render */
  begin(render) {
    const target = this.#stage.renderer.getRenderTarget();
    const hasWork = this.#settings.enabled && (this.#stage.marks.size > 0 || this.isToPrepare);
    return hasWork && render.isForViewer && target?.depthBuffer !== false;
  }

  /**
   * @param {import("three").Object3D} scene
   * @param {(() => void)[]} undo
   */
  other(scene, undo) {
    this.#overlay.offer(scene, undo);
  }

  /**
   * Lists what three draws of each marked object.
   * @param {import("three").Camera} camera
   */
  #gather(camera) {
    const { scene } = this.#stage;
    /** @type {Work} */
    const work = { camera, subjects: [], crowds: [], blockers: [] };
    /** @type {(() => void)[]} */
    const later = [];
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
    const isDrawn = (/** @type {Part} */ part) =>
      part.layers.test(camera.layers) && (!part.frustumCulled || part.intersectsFrustum(frustum));
    const partsOf = (/** @type {import("three").Object3D} */ object) =>
      isShownIn(object, scene) ? findParts(object, isDrawn) : [];
    this.renders++;
    this.#list.clear();
    this.#crowds.clear();
    this.#now = this.#stage.now;
    this.#stage.marks.forEach((marks, object) => {
      marks.forEach((mark, instance) => {
        mark.advance(this.#now);
        if (!mark.look && !mark.flash && marks.delete(instance) && !marks.size) {
          this.#stage.marks.delete(object);
        }
      });
      const parts = partsOf(object);
      const whole = marks.get(WHOLE);
      if (whole && parts.length && this.#addSubject(whole, object, parts)) {
        work.subjects.push(parts);
      }
      if (marks.size > Number(!!whole)) {
        later.push(() => this.#addCrowd(work, marks, parts.filter(hasInstances)));
      }
    });
    later.forEach((step) => step());
    this.blockers.forEach((_, object) => partsOf(object).forEach((part) => work.blockers.push(part)));
    return work;
  }

  /**
   * @param {Mark} mark
   * @param {import("three").Object3D} object
   * @param {Part[]} parts
   */
  #addSubject(mark, object, parts) {
    box.makeEmpty();
    if (mark.bounds) {
      enclose(box, mark.bounds, object.matrixWorld);
    } else if (mark.look?.needsBox) {
      parts.forEach((part) => enclosePart(box, part) || box.expandByObject(part));
    } else if (!parts.every((part) => enclosePart(box, part))) {
      box.set(box.min.setScalar(0), box.min);
      return this.#add(mark);
    }
    return isFinite(box) && !box.min.equals(box.max) && this.#add(mark);
  }

  /** @param {Mark} mark */
  #add(mark) {
    if (!mark.id && !mark.flash && !mark.opacity(this.#now)) {
      return false;
    }
    this.#list.add(mark, box);
    mark.since = mark.drawn === this.renders - 1 ? mark.since : this.renders;
    mark.drawn = this.renders;
    return true;
  }

  /**
   * Instances that are off screen, or scaled to nothing, are left out.
   * @param {Work} work
   * @param {Map<number, Mark>} marks
   * @param {Part[]} parts
   */
  #addCrowd(work, marks, parts) {
    const growers = parts.map((part) => instanceBounds(/** @type {import("../core/bounds.js").Instances} */ (part)));
    /** @type {number[]} */
    const members = [];
    marks.forEach((mark, instance) => {
      box.makeEmpty();
      for (let i = 0; instance !== WHOLE && i < growers.length; i++) {
        growers[i](box, instance, mark.bounds);
      }
      if (isFinite(box) && !box.min.equals(box.max) && frustum.intersectsBox(box) && this.#add(mark)) {
        members.push(instance);
      }
    });
    if (members.length) {
      work.crowds.push(this.#crowds.add(parts, members));
    }
  }

  /**
   * @param {import("three").Camera} camera
   * @param {() => import("three").RenderItem[]} drawn
   */
  #copyDepth(camera, drawn) {
    const { c, home, frame } = this.#library;
    this.#library.run((fx) => this.#depth.take(camera, () => c.dfx_gl_copy_depth(fx, home.name, frame.address), drawn));
  }

  /**
   * @param {import("three").Camera} camera
   * @param {Render} render
   */
  afterOpaque(camera, render) {
    this.#lateSolids = findLateSolids(render.list());
    if (this.#lateSolids) {
      this.#copyDepth(camera, () => render.list().opaque);
      render.undo.push(() => (this.#lateSolids = undefined));
    }
  }

  /**
   * @param {import("three").Camera} camera
   * @param {Render} render
   */
  last(camera, render) {
    const isComposed = this.#settings.afterPasses && this.#overlay.expects(render);
    const work = (this.#work = this.#gather(camera));
    try {
      if (this.#list.length || this.isToPrepare) {
        if (!this.#lateSolids) {
          const { opaque, transparent } = render.list();
          this.#copyDepth(camera, () => [...opaque, ...transparent]);
        }
        const paint = () => this.#library.run((fx) => this.#paint(fx, work, isComposed));
        isComposed ? this.#overlay.paint(paint) : paint();
      }
    } finally {
      this.#work = undefined;
      this.#list.clear();
    }
  }

  /**
   * @param {number} fx
   * @param {Work} work
   * @param {boolean} isComposed
   */
  #paint(fx, { camera, subjects, crowds, blockers }, isComposed) {
    const library = this.#library;
    const { renderer, frame, home, names, c } = library;
    const { intensity, debugView } = this.#settings;
    // A composer may work at another size than the canvas.
    const shrunk = isComposed ? Object(renderer.getRenderTarget()).height / renderer.getDrawingBufferSize(size).y : 1;
    if (isComposed) {
      frame.set("ints", "color_space", Number(ColorManagement.getTransfer(renderer.outputColorSpace) !== SRGBTransfer));
    }
    frame
      .set("ints", "target", home.name)
      .set("ints", "number", this.renders)
      .set("ints", "flags", frame.get("ints", "flags") | (debugView ? DEBUG_VIEW : 0))
      .set("floats", "dimming", 1 - intensity)
      .set("floats", "display_scale", Math.min(renderer.getPixelRatio() * shrunk, MAX_DISPLAY_SCALE));
    if (!frame.get("ints", "scene_depth")) {
      return;
    }
    if (this.#lateSolids?.length) {
      this.#depth.add(camera, this.#lateSolids);
    }
    if (this.isToPrepare) {
      this.isToPrepare = false;
      c.dfx_gl_prepare(fx, frame.address);
    }
    if (this.#list.length) {
      const all = this.#list.write(
        subjects.length,
        crowds.map(({ count }) => count),
        this.#now,
      );
      const space = frame.get("ints", "color_space");
      const textures = this.#list.textures.map((texture) => names.add(this.#patterns.upload(renderer, texture, space)));
      frame.set("ints", "pattern_textures", textures);
      whileCapturing(renderer, () => c.highlight(fx, frame.address, all, blockers.length > 0));
      textures.forEach((name) => names.take(name));
    }
  }

  release() {
    this.#library.release();
    this.#depth.release();
    this.#crowds.release();
    this.#overlay.release();
    this.#patterns.release();
  }

  dispose() {
    this.release();
    this.#stage.marks.clear();
    this.blockers.clear();
    this.#stage.effects.delete(this);
  }
}

/** @typedef {import("./mark.js").Mark} Mark */
/** @typedef {{camera: import("three").Camera, subjects: Part[][], crowds: import("./crowds.js").Crowd[], blockers: Part[]}} Work */
/** @typedef {import("../core/parts.js").Part} Part */
/** @typedef {import("../core/stage.js").Render} Render */

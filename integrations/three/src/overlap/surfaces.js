// The materials that have overlap, and the snapshot of depth that each render takes for them.
import { DoubleSide, Vector4 } from "three";

import { Depth } from "../core/depth.js";
import { paste } from "../core/glsl.js";
import { Scratch } from "../core/heap.js";
import { findParts, isShownIn } from "../core/parts.js";
import { Patch } from "../core/patch.js";
import { COUNTED_ORDER } from "../core/stage.js";
import { WeakList } from "../core/weak-list.js";
import { addOverlap } from "./material.js";

const PERIOD = 600;
const OFFSET_DEPTH = 1;

/** @param {import("three").RenderItem} item */
const isLeftOut = (item) => item.renderOrder > COUNTED_ORDER;

export class Surfaces {
  /** @type {WeakList<import("three").Material, Surface>} */
  materials = new WeakList(({ patch }) => patch.undo());
  /** @type {WeakList<import("three").Object3D, true>} */
  leftOut = new WeakList();
  /** @type {WeakList<import("three").Object3D, {kind: number, shape: number}>} */
  volumes = new WeakList();
  #stage;
  #library;
  #depth;
  #include;
  #clock;
  #overlap;
  #volume;
  #inputs;
  #scratch;
  /** @type {{render: Render, camera: import("three").Camera} | undefined} what the snapshot is of */
  #snapshot;
  #awaitsLeftOut = false;

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("../core/library.js").Library} library
   * @param {Record<string, string>} glsl
   * @param {{time: number | null}} clock
   */
  constructor(stage, library, glsl, clock) {
    this.#stage = stage;
    this.#library = library;
    this.#depth = new Depth(stage, library);
    this.#include = paste(glsl, "depthfx/overlap.glsl");
    this.#clock = clock;
    this.#overlap = library.struct("dfx_overlap");
    this.#volume = library.struct("dfx_volume");
    this.#inputs = library.struct("dfx_gl_shader_inputs");
    this.#scratch = new Scratch(library.heap);
  }

  /**
   * @param {import("three").Material} material
   * @param {Surface["settings"]} settings
   */
  set(material, settings) {
    const known = this.materials.get(material);
    const key = (of = surface.settings) => `depthfx overlap ${of.look} ${of.isUnlit}`;
    /** @type {Surface} */
    const surface = known ?? {
      settings,
      patch: new Patch(material, {
        key,
        edit: (shader) => (shader.fragmentShader = addOverlap(shader.fragmentShader, this.#include, surface.settings)),
        feed: (camera) => this.#feed(material, surface, camera),
      }),
    };
    const { patch } = surface;
    const side = settings.hasBothSides ? DoubleSide : patch.original("side");
    material.needsUpdate = key() !== key(settings) || side !== material.side;
    surface.settings = settings;
    if (!known) {
      patch.declare(this.#include);
      patch.uniforms.dfx_tint = { value: new Vector4() };
      patch.override("transparent", true);
      patch.override("depthWrite", false);
      this.materials.set(material, surface);
    }
    patch.override("side", side);
  }

  /** @param {Render} render */
  begin(render) {
    if (!this.materials.size || this.#stage.renderer.getRenderTarget()?.depthBuffer === false) {
      return false;
    }
    this.leftOut.forEach((_, object) => {
      for (const part of findParts(
        object,
        (each) => each.renderOrder <= COUNTED_ORDER && ![each.material].flat()[0].transparent,
      )) {
        const { renderOrder } = part;
        part.renderOrder = 2 * COUNTED_ORDER + renderOrder;
        render.undo.push(() => (part.renderOrder = renderOrder));
      }
    });
    render.undo.push(() => (this.#snapshot = undefined));
    return true;
  }

  /** @param {Render} render */
  #isNeeded(render) {
    return render.list().transparent.some(({ material }) => this.materials.get(material));
  }

  /**
   * @param {import("three").Camera} camera
   * @param {Render} render
   */
  #takeSnapshot(camera, render) {
    const { c, frame, gl } = this.#library;
    this.#library.run((fx) => {
      const snapshot = () => c.dfx_gl_snapshot_depth(fx, frame.address);
      if (!this.#depth.take(camera, snapshot, () => render.list().opaque.filter((item) => !isLeftOut(item)))) {
        frame.set("ints", "flags", gl.getContextAttributes()?.antialias ? OFFSET_DEPTH : 0);
        snapshot();
      }
    });
    this.#snapshot = { render, camera };
  }

  /**
   * @param {import("three").Camera} camera
   * @param {Render} render
   */
  counted(camera, render) {
    this.#awaitsLeftOut = this.leftOut.size > 0 && this.#isNeeded(render);
    if (this.#awaitsLeftOut) {
      this.#takeSnapshot(camera, render);
    }
  }

  /**
   * @param {import("three").Camera} camera
   * @param {Render} render
   */
  beforeTransparent(camera, render) {
    const library = this.#library;
    if (this.#awaitsLeftOut && this.#snapshot?.render === render) {
      library.run((fx) => {
        if (this.#depth.isRefused) {
          this.#depth.add(camera, render.list().opaque.filter(isLeftOut));
        }
        library.c.dfx_gl_snapshot_left_out(fx);
      });
    } else if (this.#isNeeded(render)) {
      this.#takeSnapshot(camera, render);
    }
  }

  #writeVolumes() {
    const volume = this.#volume;
    const first = this.#scratch.reserve(this.volumes.size * volume.size);
    let count = 0;
    this.volumes.forEach(({ kind, shape }, object) => {
      if (isShownIn(object, this.#stage.scene)) {
        volume
          .set("ints", "kind", kind)
          .set("ints", "shape", shape)
          .set("floats", "model", object.matrixWorld.elements);
        this.#library.heap.views.bytes.set(volume.bytes, first + count++ * volume.size);
      }
    });
    this.#overlap.set("ints", "volumes", first).set("ints", "volume_count", count);
  }

  /**
   * @param {import("three").Material} material
   * @param {Surface} surface
   * @param {import("three").Camera} camera
   */
  #feed(material, { settings, patch }, camera) {
    const library = this.#library;
    const render = this.#stage.current;
    const { color, map, vertexColors } = Object(material);
    const isPlain = color.getHex() === 0xffffff && !map && !vertexColors;
    patch.uniforms.dfx_tint.value.fromArray(isPlain ? settings.baseColor : [1, 1, 1, 1]);
    if (!render?.effects.includes(this)) {
      patch.switchOff();
      return;
    }
    // A mirror among the transparent things has taken a snapshot of its own.
    if (this.#snapshot?.render !== render || this.#snapshot.camera !== camera) {
      this.#takeSnapshot(camera, render);
    }
    this.#overlap.bytes.set(settings.bytes);
    this.#overlap.set("floats", "time", (this.#clock.time ?? performance.now() / 1000) % PERIOD);
    this.#writeVolumes();
    if (library.instance) {
      library.c.dfx_gl_get_overlap_inputs(library.instance, this.#overlap.address, this.#inputs.address);
      patch.take(library, this.#inputs);
    }
  }

  release() {
    this.#library.release();
    this.#depth.release();
  }

  dispose() {
    this.release();
    [this.materials, this.leftOut, this.volumes].forEach((list) => list.clear());
    this.#stage.effects.delete(this);
  }
}

/** @typedef {{settings: ReturnType<typeof import("./settings.js").readSettings>, patch: Patch}} Surface */
/** @typedef {import("../core/stage.js").Render} Render */

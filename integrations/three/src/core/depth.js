// The scene's depth. Firefox lets nothing copy that of a canvas with no stencil, which is three's default, and there
// the scene's shapes are drawn again.
import { LessEqualDepth } from "three";

import { whileCapturing } from "./parts.js";

/** @param {Item} item */
export const writesDepth = ({ material }) => material.depthWrite && material.depthTest;

export class Depth {
  #stage;
  #library;
  #isCanvasRefused = false;
  #drawn = { name: 0, width: 0, height: 0 };
  /** @type {WebGLFramebuffer | null} */
  #framebuffer = null;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./library.js").Library} library
   */
  constructor(stage, library) {
    this.#stage = stage;
    this.#library = library;
  }

  /** Inside a run: is the target's depth out of reach? */
  get isRefused() {
    return this.#isCanvasRefused && !this.#library.home.name;
  }

  /**
   * Inside a run: describes the frame, and has the library copy its depth. False: it could not, and the frame's
   * scene_depth is a texture with the depth of `items`.
   * @param {import("three").Camera} camera
   * @param {() => number} copy
   * @param {() => Item[]} items what three has drawn so far
   */
  take(camera, copy, items) {
    const { gl, home } = this.#library;
    this.#library.describe(camera);
    if (home.name) {
      copy();
    } else {
      this.#isCanvasRefused ||= !!this.#library.quietly(copy) && !gl.isContextLost();
    }
    if (this.isRefused) {
      this.#library.frame.set("ints", "scene_depth", this.#fitTexture());
      this.add(camera, items(), true);
    }
    return !this.isRefused;
  }

  #fitTexture() {
    const { gl, names, renderer, home } = this.#library;
    const { x, y, z, w } = home.viewport;
    const width = Math.max(gl.drawingBufferWidth, x + z);
    const height = Math.max(gl.drawingBufferHeight, y + w);
    if (width !== this.#drawn.width || height !== this.#drawn.height) {
      gl.deleteTexture(names.take(this.#drawn.name));
      this.#drawn = { name: names.add(gl.createTexture()), width, height };
      renderer.state.activeTexture(gl.TEXTURE0);
      renderer.state.bindTexture(gl.TEXTURE_2D, names.get(this.#drawn.name));
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, width, height);
    }
    return this.#drawn.name;
  }

  /**
   * Inside a run: draws things into the frame's scene_depth.
   * @param {import("three").Camera} camera
   * @param {Item[]} items
   */
  add(camera, items, clears = false) {
    const { gl, names, renderer, frame, home } = this.#library;
    const { depth } = renderer.state.buffers;
    const texture = names.get(frame.get("ints", "scene_depth"));
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.#framebuffer ??= gl.createFramebuffer()));
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    renderer.state.viewport(home.viewport);
    renderer.state.setScissorTest(false);
    depth.setTest(true);
    depth.setMask(true);
    depth.setFunc(LessEqualDepth);
    if (clears) {
      gl.clearBufferfv(gl.DEPTH, 0, [Number(!depth.getReversed())]);
    }
    whileCapturing(renderer, () => {
      for (const { object, geometry, material, group } of items.filter(writesDepth)) {
        const [shape, range] = /** @type {never[]} */ ([geometry, group]);
        renderer.renderBufferDirect(camera, this.#stage.scene, shape, material, object, range);
      }
    });
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, null, 0);
  }

  release() {
    const { gl, names } = this.#library;
    gl.deleteTexture(names.take(this.#drawn.name));
    gl.deleteFramebuffer(this.#framebuffer);
    this.#drawn = { name: 0, width: 0, height: 0 };
    this.#framebuffer = null;
  }
}

/** @typedef {import("three").RenderItem} Item */

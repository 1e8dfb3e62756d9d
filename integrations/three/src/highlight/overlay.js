// Keeps highlights out of a composer's passes, whose tone mapping would change their colours: they are painted on a
// clear sheet, which is laid over the pass that reaches the canvas.
import { BufferAttribute, BufferGeometry, Mesh, RawShaderMaterial, WebGLRenderTarget } from "three";

import { lend } from "../core/stage.js";

/**
 * three's composer, pmndrs's and the renderer's own output all draw one triangle.
 * @param {import("three").Object3D} scene
 */
function isScreenPass(scene) {
  const { geometry, material } = Object(scene.children.length === 1 ? scene.children[0] : scene);
  return material?.isShaderMaterial && geometry?.attributes.position?.count === 3;
}

export class Overlay {
  #renderer;
  #sheet = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  #mesh;
  /** @type {WeakMap<import("three").WebGLRenderTarget, boolean>} did passes take the target's last picture to the canvas? */
  #reachesCanvas = new WeakMap();
  /** @type {{target: import("three").WebGLRenderTarget, isPainted: boolean} | undefined} the latest render to a target */
  #waiting;
  /** @type {WeakSet<import("three").Camera>} those whose last picture reached the canvas that way */
  #composed = new WeakSet();
  /** @type {import("three").Camera | undefined} */
  #camera;

  /** @param {import("three").WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
    const material = new RawShaderMaterial({
      uniforms: { sheet: { value: this.#sheet.texture } },
      vertexShader:
        "attribute vec3 position;varying vec2 at;void main(){at=position.xy*.5+.5;gl_Position=vec4(position,1);}",
      fragmentShader:
        "uniform lowp sampler2D sheet;varying highp vec2 at;void main(){gl_FragColor=texture2D(sheet,at);}",
      transparent: true,
      premultipliedAlpha: true,
      depthTest: false,
      depthWrite: false,
    });
    this.#mesh = new Mesh(new BufferGeometry().setAttribute("position", corners), material);
    this.#mesh.frustumCulled = false;
    this.#mesh.renderOrder = Number.MAX_VALUE;
  }

  /** @param {boolean} hasReached */
  #settle(hasReached) {
    if (this.#waiting && this.#camera) {
      this.#reachesCanvas.set(this.#waiting.target, hasReached);
      this.#composed[hasReached ? "add" : "delete"](this.#camera);
    }
    this.#waiting = this.#camera = undefined;
  }

  /**
   * Is this render a composer's? That shows only afterwards, so the last one to its target tells.
   * @param {import("../core/stage.js").Render} render
   */
  expects({ target, camera, isOutput }) {
    // Passes that add up several renders use one target for all.
    if (target !== this.#waiting?.target) {
      this.#settle(false);
    }
    if (!target || "isXRRenderTarget" in target) {
      return false;
    }
    this.#waiting = { target, isPainted: false };
    this.#camera = camera;
    queueMicrotask(() => this.#settle(false));
    const guess = isOutput || target.texture.name.startsWith("EffectComposer.") || this.#composed.has(camera);
    return this.#reachesCanvas.get(target) ?? guess;
  }

  /**
   * Runs `work` with a clear sheet in the place of the current target.
   * @param {() => void} work
   */
  paint(work) {
    const renderer = this.#renderer;
    const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
    const waiting = /** @type {{target: import("three").WebGLRenderTarget, isPainted: boolean}} */ (this.#waiting);
    const { target } = waiting;
    const sheet = this.#sheet;
    sheet.setSize(target.width, target.height);
    renderer.getCurrentViewport(sheet.viewport);
    sheet.scissorTest = false;
    renderer.setRenderTarget(sheet);
    try {
      renderer.state.buffers.color.setMask(true);
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
      work();
      waiting.isPainted = true;
    } finally {
      renderer.setRenderTarget(target);
    }
  }

  /**
   * Told of each render of another scene.
   * @param {import("three").Object3D} scene
   * @param {(() => void)[]} undo
   */
  offer(scene, undo) {
    if (this.#waiting && !this.#renderer.getRenderTarget() && isScreenPass(scene)) {
      if (this.#waiting.isPainted) {
        lend(scene, this.#mesh, undo);
      }
      this.#settle(true);
    }
  }

  release() {
    [this.#sheet, this.#mesh.geometry, this.#mesh.material].forEach((each) => each.dispose());
  }
}

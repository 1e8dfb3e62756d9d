// Stands in three's draws while a hole is open: it tells each patched material whether to cut, and draws the caps.
import {
  AddEquation,
  Color,
  CullFaceBack,
  CullFaceFront,
  CustomBlending,
  FrontSide,
  Matrix4,
  MaxEquation,
  NoBlending,
  OneFactor,
  Vector2,
  Vector3,
  ZeroFactor,
} from "three";

import { paste } from "../core/glsl.js";
import { Patch } from "../core/patch.js";
import { WeakList } from "../core/weak-list.js";
import { addCut } from "./material.js";

const NO_HOLES = new Float32Array(4);
/** The colour as it is, and the greater alpha: that of a soft edge would let the page show through the canvas. */
const KEEP_ALPHA = [
  CustomBlending,
  AddEquation,
  OneFactor,
  ZeroFactor,
  MaxEquation,
  OneFactor,
  OneFactor,
  new Color(0),
  0,
];

const matrix = new Matrix4();

/**
 * A plane has no inside.
 * @param {import("three").BufferGeometry} geometry
 */
function isFlat(geometry) {
  const { min, max } = geometry.boundingBox ?? (geometry.computeBoundingBox(), Object(geometry.boundingBox));
  const sides = [max.x - min.x, max.y - min.y, max.z - min.z];
  return Math.min(...sides) <= 1e-6 * Math.max(...sides);
}

export class Draws {
  /** @type {WeakList<Material, {hook: unknown, all: Patch[]}>} */
  #patches = new WeakList(({ all }) => all.forEach((patch) => patch.undo()));
  #uniforms = {
    dfx_cutout_inputs: { value: /** @type {Float32Array} */ (NO_HOLES) },
    dfx_clip_to_eye: { value: new Matrix4() },
    dfx_eye: { value: new Vector3() },
    dfx_cut_mode: { value: new Vector2() },
  };
  #stage;
  #cuttable;
  #include;
  /** @type {Cut | undefined} */
  #cut;

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("./cuttable.js").Cuttable} cuttable
   * @param {Record<string, string>} glsl
   */
  constructor(stage, cuttable, glsl) {
    this.#stage = stage;
    this.#cuttable = cuttable;
    this.#include = paste(glsl, "depthfx/cutout.glsl");
  }

  /**
   * A material keeps its patch, which does nothing until a draw is told to cut, so no hole waits for a compiler.
   * @param {Material} material
   */
  patch(material) {
    const known = this.#patches.get(material);
    // A hook that the game has set since may have taken the patch's place.
    if (known?.hook !== material.onBeforeCompile) {
      const patch = new Patch(material, {
        // three's own key has no side for a raw material.
        key: () => `depthfx cutout ${material.side}`,
        edit: (shader) => addCut(shader, this.#include),
      });
      patch.uniforms = this.#uniforms;
      this.#patches.set(material, { hook: material.onBeforeCompile, all: [patch, ...(known?.all ?? [])] });
    }
  }

  /**
   * Cuts the draws of one camera, until `end` or the render's.
   * @param {Cut} cut
   */
  begin(cut) {
    const { renderer } = this.#stage;
    const { renderBufferDirect } = renderer;
    const { dfx_clip_to_eye, dfx_eye } = this.#uniforms;
    const { matrixWorld, projectionMatrix } = cut.camera;
    // three leaves a camera's scale out of its view.
    dfx_clip_to_eye.value.extractRotation(matrixWorld).multiply(matrix.copy(projectionMatrix).invert());
    dfx_eye.value.setFromMatrixPosition(matrixWorld);
    this.#cut = cut;
    renderer.renderBufferDirect = (...values) =>
      this.#cut === cut
        ? this.#draw(cut, () => renderBufferDirect.apply(renderer, values), values)
        : renderBufferDirect.apply(renderer, values);
    cut.render.undo.push(() => {
      renderer.renderBufferDirect = renderBufferDirect;
      this.end();
    });
  }

  end() {
    this.#cut = undefined;
    this.#feed(NO_HOLES, false);
  }

  /**
   * @param {Float32Array} inputs
   * @param {boolean} showsAlpha
   */
  #feed(inputs, showsAlpha) {
    const { dfx_cutout_inputs, dfx_cut_mode } = this.#uniforms;
    if (dfx_cutout_inputs.value !== inputs || dfx_cut_mode.value.x !== Number(showsAlpha)) {
      dfx_cutout_inputs.value = inputs;
      dfx_cut_mode.value.set(Number(showsAlpha), Number(!this.#stage.scene.overrideMaterial));
      // three sends a material's uniforms only when the program or the material changes.
      this.#stage.renderer.state.useProgram(/** @type {never} */ (null));
    }
  }

  /**
   * @param {Cut} cut
   * @param {() => void} draw
   * @param {Parameters<import("three").WebGLRenderer["renderBufferDirect"]>} values
   */
  #draw(cut, draw, [camera, , geometry, material, object, group]) {
    const isInView = camera === cut.camera && this.#stage.current === cut.render;
    const options = isInView && this.#patches.get(material) && this.#cuttable.find(object, group);
    if (!options) {
      this.#feed(NO_HOLES, false);
      return draw();
    }
    const blends = material.transparent && material.blending !== NoBlending;
    // The alpha of a game's own shader may mean anything.
    const covers = cut.hasSoftSamples && !blends && !("isShaderMaterial" in material);
    this.#feed(cut.inputs, blends || covers);
    this.#drawSide(draw, covers, false);
    const isSolid = "isMesh" in object && material.side === FrontSide && !blends && !Object(material).transmission;
    if (options.caps && isSolid && !isFlat(geometry)) {
      this.#drawSide(draw, covers, true);
    }
  }

  /**
   * @param {() => void} draw
   * @param {boolean} covers alpha goes to coverage
   * @param {boolean} isCap the back faces, a little nearer, so that they cover a floor or a wall that they touch
   */
  #drawSide(draw, covers, isCap) {
    const { state } = this.#stage.renderer;
    const { setMaterial } = state;
    const coverage = WebGL2RenderingContext.SAMPLE_ALPHA_TO_COVERAGE;
    state.setMaterial = (...values) => {
      setMaterial(...values);
      if (covers) {
        state.enable(coverage);
        /** @type {(...values: unknown[]) => void} */ (state.setBlending)(...KEEP_ALPHA);
      }
      if (isCap) {
        state.setCullFace(CullFaceFront);
        state.setPolygonOffset(true, -0.01, -4);
      }
    };
    try {
      draw();
    } finally {
      state.setMaterial = setMaterial;
      state.disable(coverage);
      if (isCap) {
        state.setCullFace(CullFaceBack);
      }
    }
  }

  dispose() {
    this.#patches.clear();
  }
}

/**
 * @typedef {object} Cut
 * @property {import("../core/stage.js").Render} render
 * @property {import("three").Camera} camera
 * @property {Float32Array} inputs of depthfx/cutout.glsl
 * @property {boolean} hasSoftSamples an edge is soft, and the target is multisampled
 */

/** @typedef {import("three").Material} Material */

// Instances with a style each. Their material is drawn through a variant that writes which instance a pixel is of.
import { DataTexture, IntType, MathUtils, RedIntegerFormat, Vector2 } from "three";

import { outputOf, paste, wrapMain } from "../core/glsl.js";
import { drawPart } from "../core/parts.js";
import { WeakList } from "../core/weak-list.js";

const ROW = 2048;
const LEFT_OUT = -1;

const VERTEX_MAIN = `uniform highp isampler2D dfx_members;
uniform ivec2 dfx_span;
void main() {
#ifdef USE_BATCHING
int instance = int(getIndirectIndex(gl_DrawID));
#else
int instance = gl_InstanceID;
#endif
int at = dfx_span.x + instance;
int member = instance < dfx_span.y ? texelFetch(dfx_members, ivec2(at % ${ROW}, at / ${ROW}), 0).x : ${LEFT_OUT};
dfx_set_member(member);
gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
if (member >= 0) dfx_shape();
}`;

export class Crowds {
  #glsl;
  /** For each crowd of a frame in turn, each instance's place among the members. */
  #places = new Int32Array(0);
  #used = 0;
  #uniforms = { dfx_members: { value: new DataTexture() }, dfx_span: { value: new Vector2() } };
  /** @type {WeakList<import("three").Material, import("three").Material>} */
  #variants = new WeakList((variant) => variant.dispose());

  /** @param {Record<string, string>} glsl */
  constructor(glsl) {
    this.#glsl = glsl;
  }

  clear() {
    this.#used = 0;
  }

  /**
   * @param {import("../core/parts.js").Part[]} parts
   * @param {number[]} instances the members' numbers
   * @returns {Crowd}
   */
  add(parts, instances) {
    const first = this.#used;
    const length = instances.reduce((most, instance) => Math.max(most, instance + 1), 0);
    this.#used += length;
    if (this.#used > this.#places.length) {
      this.#grow();
    }
    const places = new Int32Array(length).fill(LEFT_OUT);
    instances.forEach((instance, place) => (places[instance] = place));
    if (places.some((place, instance) => place !== this.#places[first + instance])) {
      this.#places.set(places, first);
      this.#uniforms.dfx_members.value.needsUpdate = true;
    }
    return { parts, first, length, count: instances.length };
  }

  #grow() {
    const rows = MathUtils.ceilPowerOfTwo(Math.ceil(this.#used / ROW));
    const places = new Int32Array(rows * ROW);
    places.set(this.#places);
    this.#places = places;
    const members = this.#uniforms.dfx_members;
    members.value.dispose();
    members.value = new DataTexture(places, ROW, rows, RedIntegerFormat, IntType);
    members.value.needsUpdate = true;
  }

  /**
   * It inherits from the material, so it follows each change of that.
   * @param {import("three").Material} material
   */
  #makeVariant(material) {
    /** @type {import("three").Material} */
    const variant = Object.create(material, { id: { value: -1 - Object(material).id }, _listeners: { value: {} } });
    variant.customProgramCacheKey = () => `${material.customProgramCacheKey()} depthfx crowd`;
    variant.onBeforeCompile = (shader, renderer) => {
      material.onBeforeCompile(shader, renderer);
      if (shader.isRawShaderMaterial && !shader.glslVersion) {
        throw new Error(
          "depthfx: instances of a RawShaderMaterial can be told apart only with glslVersion: THREE.GLSL3.",
        );
      }
      const fragmentMain = `void main() { dfx_shade(); ${outputOf(shader)} = dfx_member_color(); }`;
      shader.uniforms = { ...shader.uniforms, ...this.#uniforms };
      shader.vertexShader = wrapMain(
        shader.vertexShader,
        "dfx_shape",
        paste(this.#glsl, "depthfx/crowd.glsl") + VERTEX_MAIN,
      );
      shader.fragmentShader = wrapMain(
        shader.fragmentShader,
        "dfx_shade",
        paste(this.#glsl, "depthfx/crowd_fragment.glsl") + fragmentMain,
      );
    };
    return this.#variants.set(material, variant);
  }

  /**
   * @param {import("../core/stage.js").Stage} stage
   * @param {import("three").Camera} camera
   * @param {Crowd} crowd
   */
  draw(stage, camera, { parts, first, length }) {
    this.#uniforms.dfx_span.value.set(first, length);
    // three sends a material's uniforms only when the program or the material changes.
    stage.renderer.state.useProgram(/** @type {never} */ (null));
    for (const part of parts) {
      const { count } = part;
      part.count = Math.min(count, length);
      try {
        drawPart(stage, camera, part, (material) => this.#variants.get(material) ?? this.#makeVariant(material));
      } finally {
        part.count = count;
      }
    }
  }

  release() {
    this.#variants.clear();
    this.#uniforms.dfx_members.value.dispose();
  }
}

/**
 * @typedef {object} Crowd
 * @property {import("../core/parts.js").Part[]} parts
 * @property {number} first its start among the places
 * @property {number} length one more than its highest instance
 * @property {number} count of members
 */

// Puts one of the library's GLSL includes into a material of three's, and feeds it.
import { ExternalTexture, ShaderChunk } from "three";

/** @type {WeakMap<import("three").Material, number>} how often each has been patched */
const patches = new WeakMap();

/**
 * Adds code after one of three's chunks, or before it.
 * @param {string} shader
 * @param {string} chunk
 * @param {string} code
 */
export function insert(shader, chunk, code, isBefore = false) {
  const line = `#include <${chunk}>`;
  if (!shader.includes(line)) {
    throw new Error(`depthfx: the material's shader has no ${line}. Keep that line in your onBeforeCompile.`);
  }
  return shader.replace(line, () => (isBefore ? `${code}\n${line}` : `${line}\n${code}`));
}

/**
 * Runs code for each light that shines on the pixel, which is `directLight` there, with its shadow applied.
 * @param {string} shader
 * @param {string} code
 */
export function forEachLight(shader, code) {
  return shader
    .replace("#include <lights_fragment_begin>", () => ShaderChunk.lights_fragment_begin)
    .replaceAll("RE_Direct( directLight,", `${code} RE_Direct( directLight,`);
}

/** A material's own hooks still run, and `undo` gives them back. */
export class Patch {
  /** @type {Record<string, {value: any}>} */
  uniforms = {};
  #material;
  /** @type {Map<string, PropertyDescriptor | undefined>} */
  #before = new Map();
  /** @type {Record<string, unknown>} */
  #hooks;
  #isUndone = false;

  /**
   * @param {import("three").Material} material
   * @param {object} hooks
   * @param {() => string} hooks.key names the variant that `edit` makes
   * @param {(shader: import("three").WebGLProgramParametersWithUniforms) => void} hooks.edit
   * @param {(camera: import("three").Camera) => void} [hooks.feed] runs before each draw
   */
  constructor(material, { key, edit, feed }) {
    const { onBeforeCompile, onBeforeRender, customProgramCacheKey } = material;
    this.#material = material;
    // three's own key is the text of onBeforeCompile, which is about to be replaced. A material that three knew under
    // the same key would keep the uniforms of an earlier patch.
    const count = (patches.get(material) ?? 0) + 1;
    const own = () => `${onBeforeCompile} ${customProgramCacheKey.call(material)}`;
    patches.set(material, count);
    /** @type {typeof onBeforeCompile} */
    const compile = (shader, renderer) => {
      onBeforeCompile.call(material, shader, renderer);
      if (!this.#isUndone) {
        Object.assign(shader.uniforms, this.uniforms);
        edit(shader);
      }
    };
    /** @type {typeof onBeforeRender} */
    const render = (...values) => {
      onBeforeRender.apply(material, values);
      if (!this.#isUndone) {
        feed?.(values[2]);
      }
    };
    this.#hooks = {
      customProgramCacheKey: () => `${own()} ${count} ${this.#isUndone || key()}`,
      onBeforeCompile: compile,
      onBeforeRender: render,
    };
    Object.entries(this.#hooks).forEach(([name, hook]) => this.override(name, hook));
    material.needsUpdate = true;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  override(name, value) {
    if (!this.#before.has(name)) {
      this.#before.set(name, Object.getOwnPropertyDescriptor(this.#material, name));
    }
    Object(this.#material)[name] = value;
  }

  /**
   * The game's value of what may have been overridden.
   * @param {string} name
   */
  original(name) {
    return this.#before.has(name) ? this.#before.get(name)?.value : Object(this.#material)[name];
  }

  /**
   * Takes what the library last wrote to a dfx_gl_shader_inputs.
   * @param {import("./library.js").Library} library
   * @param {import("./heap.js").Struct} inputs
   */
  take({ heap, names, renderer }, inputs) {
    const first = inputs.get("ints", "bytes") / 4;
    const vectors = heap.views.floats.slice(first, first + inputs.get("ints", "byte_count") / 4);
    this.uniforms[heap.text(inputs.get("ints", "name"))].value = vectors;
    for (let i = 0; i < inputs.get("ints", "texture_count"); i++) {
      const texture = this.uniforms[heap.text(inputs.get("ints", "sampler_names", i))].value;
      texture.sourceTexture = names.get(inputs.get("ints", "textures", i));
    }
    // three sends a material's uniforms only when the program or the material changes.
    renderer.state.useProgram(/** @type {never} */ (null));
  }

  /** For a draw that is no part of a render of the scene. */
  switchOff() {
    for (const { value } of Object.values(this.uniforms)) {
      value.fill?.(0);
      if (value.isExternalTexture) {
        value.sourceTexture = null;
      }
    }
  }

  /**
   * Declares the uniforms of an include. All zero switches its effect off.
   * @param {string} include its text
   */
  declare(include) {
    for (const [, type, name] of include.matchAll(/uniform (?:highp )?(vec4|sampler2D) (\w+)/g)) {
      this.uniforms[name] ??= { value: type === "vec4" ? new Float32Array(4) : new ExternalTexture() };
    }
  }

  undo() {
    this.#isUndone = true;
    for (const [name, before] of this.#before) {
      // A later patch has wrapped this hook, so it stays, and does nothing more.
      if (name in this.#hooks && Object(this.#material)[name] !== this.#hooks[name]) {
        continue;
      }
      if (before) {
        Object.defineProperty(this.#material, name, before);
      } else {
        delete Object(this.#material)[name];
      }
    }
    this.#material.needsUpdate = true;
  }
}

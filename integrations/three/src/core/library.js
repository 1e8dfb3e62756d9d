// One of the package's WebAssembly modules, running on a renderer's context.
import { ColorManagement, SRGBTransfer } from "three";

import { format } from "./format.js";
import { Heap, Struct } from "./heap.js";
import { Home } from "./home.js";
import { unpack } from "./unpack.js";
import { stateCalls } from "./webgl-state.js";
import { Names, memoryCalls, objectCalls, programCalls } from "./webgl.js";

const DEPTH_REVERSED = 1;
const DEPTH_LOG = 2;

/** @type {WeakMap<Built, ReturnType<typeof compile>>} */
const compiled = new WeakMap();

/** @param {Built} built */
async function compile({ packed }) {
  const { wasm, glsl } = await unpack(packed);
  return { module: await WebAssembly.compile(wasm), glsl };
}

export class Library {
  names = new Names();
  /** @type {Record<string, (index: number) => void>} what the module calls back, by names that start with "draw_" */
  draws = {};
  /** @type {Heap} */
  // @ts-expect-error: `load` sets these two before it hands a library out
  heap;
  /** @type {Struct} */
  // @ts-expect-error: see above
  frame;
  #instance = 0;
  /** @type {unknown[]} what the game's draws threw, which must not unwind the library */
  #thrown = [];
  #message = "";
  #isQuiet = false;

  /**
   * @param {import("three").WebGLRenderer} renderer
   * @param {Record<string, string>} glsl by file name, with its #include lines
   */
  constructor(renderer, glsl) {
    this.glsl = glsl;
    this.renderer = renderer;
    this.gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
    this.home = new Home(renderer, this.gl, this.names);
  }

  /**
   * @param {import("three").WebGLRenderer} renderer
   * @param {Built} built
   */
  static async load(renderer, built) {
    const compiling = compiled.get(built) ?? compile(built);
    compiled.set(built, compiling);
    const { module, glsl } = await compiling;
    const library = new Library(renderer, glsl);
    const { exports } = await WebAssembly.instantiate(module, library.#imports(module));
    library.heap = new Heap(/** @type {import("./heap.js").Exports} */ (exports), built.layout);
    library.c._initialize();
    library.frame = library.struct("dfx_gl_frame");
    return library;
  }

  /** @param {WebAssembly.Module} module */
  #imports(module) {
    const { gl, names, renderer } = this;
    const heap = () => this.heap;
    const state = stateCalls(renderer, gl, names);
    /** @type {import("./webgl.js").Calls} */
    const calls = {
      ...state.calls,
      ...objectCalls(gl, names, heap),
      ...programCalls(gl, names, heap, this.glsl),
      ...memoryCalls(gl, heap),
      ...this.home.calls(heap, state.applyBlending),
      format: (to, room, pattern, values) => format(heap(), to, room, pattern, values),
      sin: Math.sin,
      cos: Math.cos,
      fmod: (value, period) => value % period,
      log: (_, __, message) => this.#log(heap().text(message)),
    };
    const callBack = (/** @type {string} */ name) => (/** @type {number} */ _, /** @type {number} */ index) => {
      try {
        this.draws[name](index);
      } catch (error) {
        this.#thrown.push(error);
      }
    };
    const context = /** @type {import("./webgl.js").Calls} */ (/** @type {unknown} */ (gl));
    /** @type {WebAssembly.Imports} */
    const imports = {};
    // The other OpenGL calls take plain numbers. C's own imports, such as writing to a file, are never needed.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const same = from === "gl" && context[name[0].toLowerCase() + name.slice(1)]?.bind(gl);
      (imports[from] ??= {})[name] = calls[name] ?? (name.startsWith("draw_") ? callBack(name) : same || (() => 0));
    }
    return imports;
  }

  /** @param {string} message */
  #log(message) {
    this.#message = message.replace(/dfx_\w+: /, "");
    if (!this.#isQuiet && !this.gl.isContextLost()) {
      console.warn(this.#message);
    }
  }

  /** The module's functions. */
  get c() {
    return this.heap.exports;
  }

  /** The dfx_gl, or 0 until the first `run` and after a lost context. */
  get instance() {
    return this.#instance;
  }

  /** @param {string} type */
  struct(type) {
    return new Struct(this.heap, type);
  }

  /**
   * Makes a call whose failure is no news for the console.
   * @param {() => number} call
   */
  quietly(call) {
    this.#isQuiet = true;
    const result = call();
    this.#isQuiet = false;
    return result;
  }

  /**
   * Throws the library's message if a call fails.
   * @param {() => number} call
   */
  check(call) {
    if (this.quietly(call)) {
      throw new Error(this.#message);
    }
  }

  /**
   * Runs calls that use WebGL, and leaves three drawing where it was.
   * @param {(instance: number) => void} work
   */
  run(work) {
    this.home.visit(() => {
      this.#instance ||= this.gl.isContextLost() ? 0 : this.c.create();
      return this.#instance && work(this.#instance);
    });
    if (this.#thrown.length) {
      throw this.#thrown.splice(0)[0];
    }
  }

  /**
   * Inside `run`: fills in the frame, as three is drawing it.
   * @param {import("three").Camera} camera
   */
  describe(camera) {
    const { renderer, frame } = this;
    const target = renderer.getRenderTarget();
    const isShown = !target || "isXRRenderTarget" in target;
    const space = target ? target.texture.colorSpace : renderer.outputColorSpace;
    const isReversed = renderer.state.buffers.depth.getReversed();
    const isLog = renderer.capabilities.logarithmicDepthBuffer && camera.projectionMatrix.elements[11] === -1;
    return frame
      .clear()
      .set("floats", "view", camera.matrixWorldInverse.elements)
      .set("floats", "projection", camera.projectionMatrix.elements)
      .set("ints", "viewport", this.home.viewport.toArray())
      .set("ints", "target", this.home.name)
      .set("ints", "color_space", Number(!isShown || ColorManagement.getTransfer(space) !== SRGBTransfer))
      .set("ints", "depth_mode", isReversed ? DEPTH_REVERSED : isLog ? DEPTH_LOG : 0)
      .set("ints", "clip_depth", Number(isReversed))
      .set("floats", "log_depth_far", isLog && "far" in camera ? Number(camera.far) : 0);
  }

  /** Frees all that is on the GPU. The next `run` starts again. */
  release() {
    this.home.visit(() => this.c.dfx_gl_destroy(this.#instance));
    this.#instance = 0;
  }
}

/** @typedef {{packed: import("./unpack.js").Packed, layout: import("./heap.js").Layout}} Built */

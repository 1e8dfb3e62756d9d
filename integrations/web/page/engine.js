// The WebAssembly side, playground.c, as typed calls.

/**
 * @typedef {"number" | "string" | "boolean"} CType
 * @typedef {{ ccall(name: string, result: CType | null, types: string[], values: unknown[]): any }} Caller
 * @typedef {Caller & { HEAPU8: Uint8Array }} WasmModule
 * @typedef {{ index: number, name: string, summary: string }} Demo
 * @typedef {"view" | "style" | "overlap" | "ground"} Kind
 * @typedef {{ right: number, forward: number, running: boolean }} Walk
 */

/**
 * One struct of the demo's.
 * @typedef {object} Tunable
 * @property {string} name
 * @property {Kind} kind
 * @property {(field: string, index?: number) => number} get
 * @property {(field: string, value: number, index?: number) => void} set
 * @property {() => number} hiddenShare 0 to 1, or negative where there is none
 */

export class Engine {
  /** @param {WasmModule} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /**
   * @param {string} name
   * @param {CType | null} result
   * @param {(string | number | boolean)[]} values
   */
  call(name, result, ...values) {
    const types = values.map((value) => typeof value);
    return this.wasm.ccall(name, result, types, values);
  }

  /**
   * Calls a function that takes over copies of the arrays.
   * @param {string} name
   * @param {(number | boolean | ArrayBufferView)[]} values
   */
  hand(name, ...values) {
    const copy = (/** @type {ArrayBufferView} */ { buffer, byteOffset, byteLength }) => {
      const address = this.call("malloc", "number", byteLength + 1);
      if (!address) {
        throw new RangeError("there is no memory for it.");
      }
      this.wasm.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
      return address;
    };
    this.call(name, null, ...values.map((value) => (typeof value === "object" ? copy(value) : value)));
  }

  /**
   * @param {string} canvas a selector
   * @returns {boolean} false where there is no WebGL 2
   */
  openContext(canvas) {
    return this.call("open_context", "boolean", canvas);
  }

  releaseGpu() {
    this.call("release_gpu", null);
  }

  /** @returns {Demo[]} */
  demos() {
    return Array.from({ length: this.call("count_demos", "number") }, (_, index) => ({
      index,
      name: this.call("demo_name", "string", index),
      summary: this.call("demo_summary", "string", index),
    }));
  }

  /**
   * @param {Demo} demo
   * @returns {string} what went wrong, or ""
   */
  openDemo(demo) {
    return this.call("open_demo", "string", demo.index);
  }

  /** @returns {Tunable[]} those of the open demo; the view comes first */
  tunables() {
    return Array.from({ length: this.call("count_tunables", "number") }, (_, item) => ({
      name: this.call("tunable_name", "string", item),
      kind: this.call("tunable_kind_name", "string", item),
      get: (field, index = 0) => this.call("get_field", "number", item, field, index),
      set: (field, value, index = 0) => this.call("set_field", null, item, field, index, value),
      hiddenShare: () => this.call("hidden_share", "number", item),
    }));
  }

  /**
   * @param {number} right in heights of the picture
   * @param {number} down
   */
  orbit(right, down) {
    this.call("orbit", null, right, down);
  }

  /** @param {number} steps of a mouse wheel; positive is nearer */
  zoom(steps) {
    this.call("zoom", null, steps);
  }

  /**
   * @param {number} seconds
   * @param {Walk} walk
   */
  advance(seconds, walk) {
    this.call("advance", null, seconds, walk.right, walk.forward, walk.running);
  }

  /** @returns {boolean} whether dents are on their way back from the GPU, so that another frame would differ */
  isPressing() {
    return this.call("is_pressing", "boolean");
  }

  /** @returns {boolean} whether they have yet to arrive */
  isWaiting() {
    return this.call("is_waiting", "boolean");
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} displayScale pixels of the picture for each of the page's
   * @returns {string} what went wrong, or ""
   */
  draw(width, height, displayScale) {
    return this.call("draw", "string", width, height, displayScale);
  }
}

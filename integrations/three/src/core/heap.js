/** A module's memory, and the C structs in it. */
export class Heap {
  #views;
  #decoder = new TextDecoder();

  /**
   * @param {Exports} exports
   * @param {Layout} layout
   */
  constructor(exports, layout) {
    this.layout = layout;
    this.exports = exports;
    this.#views = this.#makeViews();
  }

  #makeViews() {
    const { buffer } = /** @type {WebAssembly.Memory} */ (/** @type {unknown} */ (this.exports.memory));
    return {
      bytes: new Uint8Array(buffer),
      ints: new Int32Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
    };
  }

  /** They last until the next call into the module: memory that grows leaves the old ones empty. */
  get views() {
    return this.#views.bytes.length ? this.#views : (this.#views = this.#makeViews());
  }

  /** @param {number} size */
  allocate(size) {
    const address = size < 2 ** 31 && this.exports.malloc(Math.max(size, 1));
    if (!address) {
      throw new RangeError(`depthfx: there is no memory for ${size} bytes.`);
    }
    return address;
  }

  /** @param {number} address */
  text(address) {
    const { bytes } = this.views;
    return this.#decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /**
   * @param {number} address
   * @param {number} room with the final zero
   * @param {string} text
   */
  setText(address, room, text) {
    const { bytes } = this.views;
    bytes[address + new TextEncoder().encodeInto(text, bytes.subarray(address, address + room - 1)).written] = 0;
  }
}

/** One struct that stays in a module's memory. wasm/layout.h tells where its fields are. */
export class Struct {
  #heap;
  #offsets;

  /**
   * @param {Heap} heap
   * @param {string} type
   */
  constructor(heap, type) {
    this.#heap = heap;
    this.#offsets = { ...heap.layout[type] };
    this.size = this.#offsets.sizeof;
    this.address = heap.allocate(this.size);
    this.clear();
  }

  /** @param {string} field or, for one of an inner struct, "field.inner_type.inner_field" */
  offset(field) {
    return (this.#offsets[field] ??= this.#findInner(field));
  }

  /** @param {string} field */
  #findInner(field) {
    const [outer, type, inner] = field.split(".");
    return this.#offsets[outer] + this.#heap.layout[type][inner];
  }

  /** Zero is every field's default. */
  clear() {
    this.bytes.fill(0);
    this.#heap.views.ints[this.address / 4] = this.size;
    return this;
  }

  get bytes() {
    return this.#heap.views.bytes.subarray(this.address, this.address + this.size);
  }

  /**
   * @param {Kind} kind
   * @param {string} field
   * @param {ArrayLike<number> | number} values
   */
  set(kind, field, values) {
    const view = this.#heap.views[kind];
    view.set(
      typeof values === "number" ? [values] : values,
      (this.address + this.offset(field)) / view.BYTES_PER_ELEMENT,
    );
    return this;
  }

  /**
   * @param {Kind} kind
   * @param {string} field
   */
  get(kind, field, index = 0) {
    const view = this.#heap.views[kind];
    return view[(this.address + this.offset(field)) / view.BYTES_PER_ELEMENT + index];
  }
}

/** Memory that is filled anew for each call, and keeps its largest size. */
export class Scratch {
  #heap;
  #address = 0;
  #size = 0;

  /** @param {Heap} heap */
  constructor(heap) {
    this.#heap = heap;
  }

  /** @param {number} size */
  reserve(size) {
    if (size > this.#size) {
      const larger = this.#heap.allocate(2 * size);
      this.#heap.exports.free(this.#address);
      this.#address = larger;
      this.#size = 2 * size;
    }
    return this.#address;
  }
}

/** @typedef {Record<string, (...values: (number | boolean)[]) => number>} Exports */
/** @typedef {Record<string, Record<string, number>>} Layout for each struct, its `sizeof` and its fields' offsets */
/** @typedef {"ints" | "floats" | "doubles"} Kind */

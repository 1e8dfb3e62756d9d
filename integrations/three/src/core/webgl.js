// OpenGL ES on a renderer's WebGL context: the calls that take objects by number, or pointers.
import { paste } from "./glsl.js";

/** WebGL's objects, by the numbers that C knows them by. */
export class Names {
  /** @type {Map<number, unknown>} */
  #objects = new Map();
  #last = 0;

  /** Numbers are never used twice, since the library remembers what it has learnt of a framebuffer. */
  next() {
    return ++this.#last;
  }

  /** @param {unknown} object */
  add(object, name = this.next()) {
    return object ? (this.#objects.set(name, object), name) : 0;
  }

  /**
   * @param {number} name
   * @returns {any}
   */
  get(name) {
    return this.#objects.get(name) ?? null;
  }

  /** @param {number} name */
  take(name) {
    const object = this.get(name);
    this.#objects.delete(name);
    return object;
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Names} names
 * @param {() => import("./heap.js").Heap} heap
 */
export function objectCalls(gl, names, heap) {
  const context = /** @type {Record<string, (object?: unknown) => unknown>} */ (/** @type {unknown} */ (gl));
  /** @type {Calls} */
  const calls = {
    BindBuffer: (target, name) => gl.bindBuffer(target, names.get(name)),
    BindSampler: (unit, name) => gl.bindSampler(unit, names.get(name)),
    SamplerParameteri: (name, key, value) => gl.samplerParameteri(names.get(name), key, value),
    FramebufferTexture2D: (target, attachment, kind, name, level) =>
      gl.framebufferTexture2D(target, attachment, kind, names.get(name), level),
    IsFramebuffer: (name) => !!names.get(name),
    IsTexture: (name) => !!names.get(name),
    FenceSync: (condition, flags) => names.add(gl.fenceSync(condition, flags)),
    DeleteSync: (name) => gl.deleteSync(names.take(name)),
    GetSynciv: (name, key, _, __, to) => (heap().views.ints[to / 4] = gl.getSyncParameter(names.get(name), key)),
  };
  for (const kind of ["Buffer", "Framebuffer", "Sampler", "Texture", "VertexArray"]) {
    calls[`Gen${kind}s`] = (count, to) => {
      for (let i = 0; i < count; i++) {
        heap().views.ints[to / 4 + i] = names.add(context[`create${kind}`]());
      }
    };
    calls[`Delete${kind}s`] = (count, from) => {
      for (let i = 0; i < count; i++) {
        context[`delete${kind}`](names.take(heap().views.ints[from / 4 + i]));
      }
    };
  }
  return calls;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Names} names
 * @param {() => import("./heap.js").Heap} heap
 * @param {Record<string, string>} files
 * @returns {Calls}
 */
export function programCalls(gl, names, heap, files) {
  /** @type {Map<number, number[]>} the numbers of each program's uniforms */
  const locations = new Map();
  return {
    CreateShader: (stage) => names.add(gl.createShader(stage)),
    ShaderSource(name, count, list) {
      const parts = [...heap().views.ints.subarray(list / 4, list / 4 + count)].map((part) => heap().text(part));
      gl.shaderSource(names.get(name), parts.map((part) => (part in files ? paste(files, part) : part)).join(""));
    },
    CompileShader: (name) => gl.compileShader(names.get(name)),
    GetShaderiv: (name, key, to) => (heap().views.ints[to / 4] = gl.getShaderParameter(names.get(name), key)),
    GetShaderInfoLog: (name, room, _, to) => heap().setText(to, room, gl.getShaderInfoLog(names.get(name)) ?? ""),
    DeleteShader: (name) => gl.deleteShader(names.take(name)),
    CreateProgram: () => names.add(gl.createProgram()),
    AttachShader: (name, shader) => gl.attachShader(names.get(name), names.get(shader)),
    LinkProgram: (name) => gl.linkProgram(names.get(name)),
    GetProgramiv: (name, key, to) => (heap().views.ints[to / 4] = gl.getProgramParameter(names.get(name), key)),
    GetProgramInfoLog: (name, room, _, to) => heap().setText(to, room, gl.getProgramInfoLog(names.get(name)) ?? ""),
    DeleteProgram(name) {
      locations.get(name)?.forEach((location) => names.take(location));
      locations.delete(name);
      gl.deleteProgram(names.take(name));
    },
    GetUniformLocation(name, text) {
      const location = names.add(gl.getUniformLocation(names.get(name), heap().text(text)));
      locations.set(name, [...(locations.get(name) ?? []), location]);
      return location || -1;
    },
    Uniform1i: (location, value) => gl.uniform1i(names.get(location), value),
    Uniform4fv: (location, count, from) => gl.uniform4fv(names.get(location), heap().views.floats, from / 4, count * 4),
    Uniform4iv: (location, count, from) => gl.uniform4iv(names.get(location), heap().views.ints, from / 4, count * 4),
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {() => import("./heap.js").Heap} heap
 * @returns {Calls}
 */
export function memoryCalls(gl, heap) {
  /** @type {Record<number, new (buffer: ArrayBuffer, start: number) => ArrayBufferView>} */
  const arrays = {
    [gl.UNSIGNED_BYTE]: Uint8Array,
    [gl.SHORT]: Int16Array,
    [gl.HALF_FLOAT]: Uint16Array,
    [gl.UNSIGNED_INT]: Uint32Array,
    [gl.FLOAT]: Float32Array,
  };
  return {
    GetTexParameteriv: (target, key, to) => (heap().views.ints[to / 4] = gl.getTexParameter(target, key)),
    BufferData: (target, size, _, usage) => gl.bufferData(target, size, usage),
    GetBufferSubData: (target, from, size, to) => gl.getBufferSubData(target, from, heap().views.bytes, to, size),
    ClearBufferfv: (buffer, index, from) => gl.clearBufferfv(buffer, index, heap().views.floats, from / 4),
    ClearBufferiv: (buffer, index, from) => gl.clearBufferiv(buffer, index, heap().views.ints, from / 4),
    ClearBufferuiv: (buffer, index, from) =>
      gl.clearBufferuiv(buffer, index, new Uint32Array(heap().views.bytes.buffer, from, 4)),
    DrawBuffers: (count, from) => gl.drawBuffers([...heap().views.ints.subarray(from / 4, from / 4 + count)]),
    DepthRangef: (near, far) => gl.depthRange(near, far),
    TexSubImage2D(target, level, x, y, width, height, format, type, from) {
      const pixels = new arrays[type](heap().views.bytes.buffer, from);
      gl.texSubImage2D(target, level, x, y, width, height, format, type, pixels, 0);
    },
  };
}

/** @typedef {Record<string, (...values: number[]) => unknown>} Calls */

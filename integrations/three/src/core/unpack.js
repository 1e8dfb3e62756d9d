// Undoes tools/pack.js.
import { GLSL, WASM, walk } from "./lanes.js";

/** @param {string} base64 */
async function inflate(base64) {
  const letters = atob(base64);
  const { body } = new Response(new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)));
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

/**
 * @param {import("./lanes.js").Grammar} grammar
 * @param {string[]} packed
 */
async function join(grammar, packed) {
  const lanes = await Promise.all(packed.map(inflate));
  const taken = lanes.map(() => 0);
  const length = lanes.reduce((sum, lane) => sum + lane.length, 0);
  return walk(grammar, length, (lane) => lanes[lane][taken[lane]++]);
}

/**
 * @param {Packed} packed
 * @returns {Promise<{wasm: Uint8Array<ArrayBuffer>, glsl: Record<string, string>}>} GLSL by file name, with its #include lines
 */
export async function unpack({ rest, code, shaders, codeStart }) {
  const [around, functions, text] = await Promise.all([inflate(rest), join(WASM, code), join(GLSL, shaders)]);
  const wasm = new Uint8Array(around.length + functions.length);
  wasm.set(around.subarray(0, codeStart));
  wasm.set(functions, codeStart);
  wasm.set(around.subarray(codeStart), codeStart + functions.length);
  return { wasm, glsl: JSON.parse(new TextDecoder().decode(text).replace(/[$@]/g, "")) };
}

/**
 * Each string is deflated, and in base64.
 * @typedef {object} Packed
 * @property {string} rest the WebAssembly without its functions' code
 * @property {string[]} code the lanes of that code
 * @property {string[]} shaders the lanes of their JSON
 * @property {number} codeStart
 */

// Compresses a module's WebAssembly and shaders. Base64 would hide their repeats from a server's compression.
import { zlibAsync } from "@gfx/zopfli";

import { GLSL, WASM, walk } from "../src/core/lanes.js";

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

/** @param {Uint8Array} bytes */
const deflate = async (bytes) => Buffer.from(await zlibAsync(bytes, {})).toString("base64");

/**
 * @param {import("../src/core/lanes.js").Grammar} grammar
 * @param {Uint8Array} bytes
 */
function deal(grammar, bytes) {
  /** @type {number[][]} */
  const lanes = [];
  walk(grammar, bytes.length, (lane, at) => ((lanes[lane] ??= []).push(bytes[at]), bytes[at]));
  return Promise.all(Array.from(lanes, (lane) => deflate(Uint8Array.from(lane ?? []))));
}

/** @param {Uint8Array} wasm */
function findCode(wasm) {
  for (let at = HEADER_BYTES; at < wasm.length;) {
    const section = wasm[at++];
    let [size, shift] = [0, 0];
    do {
      size |= (wasm[at] & 127) << (7 * shift++);
    } while (wasm[at++] > 127);
    if (section === CODE_SECTION) {
      return [at, at + size];
    }
    at += size;
  }
  throw new Error("The WebAssembly has no code.");
}

/**
 * @param {Uint8Array} wasm
 * @param {Record<string, string>} glsl
 * @returns {Promise<import("../src/core/unpack.js").Packed>}
 */
export async function pack(wasm, glsl) {
  const [start, end] = findCode(wasm);
  const text = JSON.stringify(glsl);
  if (/[$@]/.test(text)) {
    throw new Error("A shader has a $ or an @, which are not GLSL, and mark names here.");
  }
  const marked = text.replace(/(?<![.\\])\b[a-zA-Z]\b/g, "$$$&").replace(/\b[A-Z][a-z]\b/g, "@$&");
  return {
    rest: await deflate(Buffer.concat([wasm.subarray(0, start), wasm.subarray(end)])),
    code: await deal(WASM, wasm.subarray(start, end)),
    shaders: await deal(GLSL, Buffer.from(marked)),
    codeStart: start,
  };
}

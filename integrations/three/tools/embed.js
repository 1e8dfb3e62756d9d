// Writes an effect's WebAssembly and shaders as a module: node embed.js WASM OUTPUT SHADER...
// A shader is a file or a folder below shaders/. Name each file that the package pastes into a game's material.
import { readFileSync, writeFileSync } from "node:fs";

import { gzipAsync } from "@gfx/zopfli";

import { shrink } from "./shaders.js";

const [wasm, output, ...shaders] = process.argv.slice(2);
// Base64 hides repeats from a server's compression, so the module is compressed first.
const packed = Buffer.from(await gzipAsync(readFileSync(wasm), {})).toString("base64");
writeFileSync(output, `export const wasm = "${packed}";\nexport const glsl = ${JSON.stringify(shrink(shaders))};\n`);

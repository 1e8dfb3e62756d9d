// Writes an effect's WebAssembly and shaders as a module: node embed.js WASM OUTPUT SHADER...
// A shader is a file or a folder below shaders/. Name each file that the package pastes into a game's material.
import { writeFileSync } from "node:fs";

import { takeLayout } from "./layout.js";
import { pack } from "./pack.js";
import { shrink } from "./shaders.js";

const [path, output, ...shaders] = process.argv.slice(2);
const { wasm, layout } = takeLayout(path);
const packed = await pack(wasm, shrink(shaders));
writeFileSync(output, `export default ${JSON.stringify({ layout, packed })};\n`);

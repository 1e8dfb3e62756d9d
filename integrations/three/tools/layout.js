// Asks a module where its structs' fields lie, and then takes out the functions that told.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** Those of wasm/layout.h. */
const QUESTION = /^layout\.(\w+)\.(\w+)$/;
/** Emscripten exports these for a runtime that the package does not have. */
const UNUSED = /^(stack[A-Z]|__)/;
const FEATURES = ["--enable-sign-ext", "--enable-nontrapping-float-to-int", "--enable-bulk-memory"];

/**
 * @param {string} path of the WebAssembly, beside which this leaves its working files
 * @returns {{wasm: Uint8Array, layout: import("../src/core/heap.js").Layout}}
 */
export function takeLayout(path) {
  const module = new WebAssembly.Module(readFileSync(path));
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => 0;
  }
  /** @type {import("../src/core/heap.js").Layout} */
  const layout = {};
  const kept = [];
  for (const [name, answer] of Object.entries(new WebAssembly.Instance(module, imports).exports)) {
    const [, type, field] = QUESTION.exec(name) ?? [];
    if (type) {
      (layout[type] ??= {})[field] = answer();
    } else if (!UNUSED.test(name)) {
      kept.push({ name, export: name, root: true });
    }
  }
  const [roots, lean] = [`${path}.roots.json`, `${path}.lean`];
  writeFileSync(roots, JSON.stringify(kept));
  execFileSync("wasm-metadce", [path, "--graph-file", roots, "-o", lean, ...FEATURES]);
  execFileSync("wasm-opt", [lean, "-Oz", "-o", lean, ...FEATURES]);
  return { wasm: readFileSync(lean), layout };
}

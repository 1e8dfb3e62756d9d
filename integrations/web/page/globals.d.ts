/** Defined by the script that Emscripten writes. */
declare function loadWebAssembly(): Promise<import("./engine.js").WasmModule>;

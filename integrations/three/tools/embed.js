// Writes an effect's WebAssembly and shaders as a module: node embed.js WASM OUTPUT SHADER...
// A shader is a file or a folder below shaders/. Those that they include come too, each once.
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const SHADERS = new URL("../../../shaders/", import.meta.url);

/** @param {string} name */
function locate(name) {
  const own = new URL(name, SHADERS);
  return existsSync(own) ? own : new URL(`include/${name}`, SHADERS);
}

/**
 * Drops comments, and the spaces that part no two tokens. Directives keep their lines.
 * @param {string} text
 */
function squeeze(text) {
  const pieces = text.replace(/\/\/.*|\\\n/g, "").split(/^\s*(#.*)$/m);
  /** @param {string} code */
  const tight = (code) =>
    code.replace(/\s+/g, " ").replace(/(?<=[^\w+-]) | (?=[^\w+-])|(?<=\w) (?=[+-])|(?<=[+-]) (?=\w)/g, "");
  return pieces
    .map((piece, index) => (index % 2 ? piece.replace(/\s+/g, " ") : tight(piece)).trim())
    .filter(Boolean)
    .join("\n");
}

/**
 * @param {Record<string, string>} files
 * @param {string} name
 */
function gather(files, name) {
  const path = locate(name);
  if (statSync(path).isDirectory()) {
    readdirSync(path).forEach((entry) => gather(files, `${name}/${entry}`));
  } else if (!(name in files)) {
    files[name] = squeeze(readFileSync(path, "utf8"));
    for (const [, included] of files[name].matchAll(/#include "(.+)"/g)) {
      gather(files, included);
    }
  }
}

const [wasm, output, ...shaders] = process.argv.slice(2);
/** @type {Record<string, string>} */
const files = {};
shaders.forEach((name) => gather(files, name));
// Base64 hides repeats from a server's compression, so the module is compressed first.
const packed = gzipSync(readFileSync(wasm), { level: 9 }).toString("base64");
writeFileSync(output, `export const wasm = "${packed}";\nexport const glsl = ${JSON.stringify(files)};\n`);

// The shaders that a module carries, made small.
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";

import { shortenNames } from "./shader-names.js";

const SHADERS = new URL("../../../shaders/", import.meta.url);

/** @param {string} name */
function locate(name) {
  const own = new URL(name, SHADERS);
  return existsSync(own) ? own : new URL(`include/${name}`, SHADERS);
}

/**
 * Each of these files or folders below shaders/, and what they include, as written.
 * @param {string[]} names
 * @param {Record<string, string>} files
 */
export function gather(names, files = {}) {
  for (const name of names) {
    const path = locate(name);
    if (statSync(path).isDirectory()) {
      gather(
        readdirSync(path).map((entry) => `${name}/${entry}`),
        files,
      );
    } else if (!(name in files)) {
      files[name] = readFileSync(path, "utf8");
      gather(
        [...files[name].matchAll(/^#include "(.+)"/gm)].map(([, included]) => included),
        files,
      );
    }
  }
  return files;
}

/**
 * Drops comments, idle zeros, and the spaces that part no two tokens. Directives keep their lines.
 * @param {string} text
 */
function squeeze(text) {
  const pieces = text
    .replace(/\/\/.*|\\\n/g, "")
    .replace(/(?<![\w.])(?:(\d+\.)0+\b|0(\.\d))/g, "$1$2")
    .split(/^\s*(#.*)$/m);
  /** @param {string} code */
  const tight = (code) =>
    code.replace(/\s+/g, " ").replace(/(?<=[^\w+-]) | (?=[^\w+-])|(?<=\w) (?=[+-])|(?<=[+-]) (?=\w)/g, "");
  /** @param {string} line */
  const directive = (line) =>
    line.replace(/\s+/g, " ").replace(/^(#define \w+(?:\(.*?\))? )(.*)/, (_, head, body) => head + tight(body));
  return pieces
    .map((piece, index) => (index % 2 ? directive(piece) : tight(piece)).trim())
    .filter(Boolean)
    .join("\n");
}

/**
 * Writes out each macro that stands for one number, and that no directive asks about.
 * @param {Record<string, string>} files
 * @param {string} others the text of files that stay as they are
 */
function inlineNumbers(files, others) {
  const all = `${Object.values(files).join("\n")}\n${others}`;
  const mentions = (/** @type {string} */ name) =>
    all.match(new RegExp(`(#(define|undef|ifn?def) |defined[ (])${name}\\b`, "g"))?.length;
  const numbers = new Map(
    [...all.matchAll(/^#define (\w+) (\d\w*)$/gm)]
      .filter(([, name]) => mentions(name) === 1 && !others.includes(name))
      .map(([, name, number]) => [name, number]),
  );
  return mapTexts(files, (text) =>
    text
      .replace(/^#define (\w+) .*\n?/gm, (line, name) => (numbers.has(name) ? "" : line))
      .replace(/\w+/g, (word) => numbers.get(word) ?? word),
  );
}

/**
 * @param {Record<string, string>} files
 * @param {(text: string) => string} change
 */
function mapTexts(files, change) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));
}

/**
 * A file that others include, and that is no stage of a program, needs only a number for a name.
 * @param {Record<string, string>} files
 */
function numberIncludes(files) {
  const all = Object.values(files).join("\n");
  const parts = Object.keys(files).filter((name) => all.includes(`"${name}"`) && !/\.(vert|frag)\./.test(name));
  const short = (/** @type {string} */ name) => (parts.includes(name) ? `_${parts.indexOf(name)}` : name);
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [short(name), text.replace(/(?<=#include ").+(?=")/g, short)]),
  );
}

/**
 * The files that are named under depthfx/ go into a game's materials, so they and their includes keep their names and
 * guards. The rest are only ever in the library's own programs, where each is pasted once.
 * @param {string[]} names as for `gather`
 */
export function shrink(names) {
  const open = mapTexts(gather(names.filter((name) => name.startsWith("depthfx/"))), squeeze);
  const others = Object.values(open).join("\n");
  const own = Object.fromEntries(Object.entries(gather(names)).filter(([name]) => !(name in open)));
  const bare = mapTexts(own, (text) => squeeze(text).replace(/^#ifndef (\w+_GLSL)\n#define \1\n(.*)\n#endif$/s, "$2"));
  return { ...numberIncludes(shortenNames(inlineNumbers(bare, others), others)), ...open };
}

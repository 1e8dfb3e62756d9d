// Deflate has one code for bytes of every kind. So a module's bytes are dealt into lanes of one kind each, which are
// compressed apart. The bytes so far say which lane holds the next, so any bytes at all come back as they were.

/**
 * A row has a range of bytes, and the lane of each operand that follows such a byte. An operand ends with a byte below
 * 128. All else is in lane 0.
 * @typedef {[first: number, last: number, ...lanes: number[]][]} Grammar
 */

/** @type {Grammar} */
export const WASM = [
  [0x02, 0x04, 0], // blocks
  [0x0c, 0x0d, 1], // branches
  [0x10, 0x10, 2], // calls
  [0x11, 0x11, 1, 0], // indirect calls
  [0x20, 0x22, 3], // locals
  [0x28, 0x3e, 0, 4], // loads and stores
  [0x41, 0x42, 5], // whole numbers
];

/** @type {Grammar} tools/pack.js puts "$" before a name of one letter, and "@" before one of two */
export const GLSL = [
  [0x24, 0x24, 1],
  [0x40, 0x40, 2, 3],
];

/**
 * Asks for each byte in turn, with its lane.
 * @param {Grammar} grammar
 * @param {number} length
 * @param {(lane: number, at: number) => number} byteAt
 */
export function walk(grammar, length, byteAt) {
  const bytes = new Uint8Array(length);
  const operands = Array.from({ length: 256 }, (_, byte) =>
    grammar.find(([first, last]) => byte >= first && byte <= last)?.slice(2),
  );
  for (let at = 0; at < length;) {
    for (const lane of operands[(bytes[at] = byteAt(0, at++))] ?? []) {
      while (at < length && (bytes[at] = byteAt(lane, at++)) > 127) {
        continue;
      }
    }
  }
  return bytes;
}

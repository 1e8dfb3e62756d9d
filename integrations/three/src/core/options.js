// Reads a game's options into a struct. The words are those of scene files, and an error names the one at fault.
import { Color } from "three";

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string} wanted
 * @returns {never}
 */
export function refuse(path, value, wanted) {
  const isPlain = typeof value !== "object" && typeof value !== "function";
  const shown = typeof value === "string" ? JSON.stringify(value) : isPlain || !value ? String(value) : "an object";
  throw new TypeError(`depthfx: ${path} is ${shown}. Pass ${wanted}.`);
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string} kind such as Object3D
 */
export function requireKind(path, value, kind) {
  if (!Object(value)[`is${kind}`]) {
    refuse(path, value, `a THREE.${kind}`);
  }
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
export function readNumber(path, value, least, most) {
  return typeof value === "number" && value >= least && value <= most
    ? value
    : refuse(path, value, `a number from ${least} to ${most}`);
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string[]} words
 */
export function readChoice(path, value, words) {
  const index = words.indexOf(/** @type {string} */ (value));
  return index >= 0 ? index : refuse(path, value, `one of ${words.join(", ")}`);
}

/**
 * @param {string} path
 * @param {unknown} value
 */
export function readSwitch(path, value) {
  return typeof value === "boolean" ? value : refuse(path, value, "true or false");
}

/**
 * Linear RGB and alpha. three reads every form but the alpha, which it would drop.
 * @param {string} path
 * @param {unknown} value
 */
export function readColor(path, value) {
  const color = new Color(NaN, NaN, NaN);
  let alpha = 1;
  if (typeof value === "string") {
    const text = value.trim().toLowerCase();
    const hex = /^(#[\da-f]{3})([\da-f])$/.exec(text) ?? /^(#[\da-f]{6})([\da-f]{2})$/.exec(text);
    const call = /^(rgb|hsl)a?(\([^,]*,[^,]*,[^,]*),([^,]*)\)$/.exec(text);
    if (hex) {
      color.setStyle(hex[1]);
      alpha = parseInt(hex[2].padEnd(2, hex[2]), 16) / 255;
    } else if (call) {
      color.setStyle(`${call[1]}${call[2]})`);
      alpha = Number(call[3]);
    } else if (/^(#([\da-f]{3}){1,2}$|(rgb|hsl)a?\()/.test(text) || Object.hasOwn(Color.NAMES, text)) {
      color.setStyle(text);
    }
  } else if (Object(value).isColor || (Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 24)) {
    color.set(/** @type {Color | number} */ (value));
  }
  const channels = [color.r, color.g, color.b, alpha];
  return channels.every((channel) => channel >= 0 && channel < 1e6) && alpha <= 1
    ? channels
    : refuse(path, value, 'a THREE.Color, a number such as 0xff8000, or a CSS colour such as "orange" or "#ff800080"');
}

/**
 * @param {string} path
 * @param {unknown} options
 * @param {string[]} known
 */
export function requireKeys(path, options, known) {
  if (typeof options !== "object" || !options || Array.isArray(options)) {
    refuse(path, options, `an object with any of ${known.join(", ")}`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`depthfx: ${path}.${unknown} is no option. There are ${known.join(", ")}.`);
  }
}

/**
 * @param {Record<string, Reader>} readers in the order in which they are applied
 * @returns {Reader}
 */
export const section = (readers) => (path, options, struct) => {
  requireKeys(path, options, Object.keys(readers));
  for (const [key, read] of Object.entries(readers)) {
    const value = Object(options)[key];
    if (value !== undefined) {
      read(`${path}.${key}`, value, struct);
    }
  }
};

/** @type {(field: string) => Reader} */
export const color = (field) => (path, value, struct) => struct.set("floats", field, readColor(path, value));

/** @type {(field: string, least: number, most: number) => Reader} */
export const number = (field, least, most) => (path, value, struct) =>
  struct.set("floats", field, readNumber(path, value, least, most));

/** @type {(field: string, words: string[]) => Reader} */
export const choice = (field, words) => (path, value, struct) =>
  struct.set("ints", field, readChoice(path, value, words));

/** @type {(bit: number, when?: boolean) => Reader} */
export const flag =
  (bit, when = true) =>
  (path, value, struct) =>
    struct.set("ints", "flags", struct.get("ints", "flags") | (readSwitch(path, value) === when ? bit : 0));

/** @typedef {(path: string, value: unknown, struct: Fields) => unknown} Reader */
/** @typedef {{get: Struct["get"], set(...values: Parameters<Struct["set"]>): unknown}} Fields */
/** @typedef {import("./heap.js").Struct} Struct */
/** @typedef {import("three").ColorRepresentation} Colour any of three's, or CSS with alpha such as "#ff800080" */

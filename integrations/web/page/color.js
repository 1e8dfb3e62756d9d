// The library's colours are linear RGB with straight alpha. The page's and a scene file's are sRGB.

/** @import { Tunable } from "./engine.js" */

/**
 * @param {Tunable} tunable
 * @param {string} field
 */
export function readColor(tunable, field) {
  return [0, 1, 2, 3].map((index) => tunable.get(field, index));
}

/**
 * @param {number[]} color linear RGBA
 * @returns {string} "#rrggbbaa"
 */
export function toHex(color) {
  const digits = color.map((light, index) => {
    const encoded = light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
    const byte = Math.round(Math.min(index < 3 ? encoded : light, 1) * 255);
    return byte.toString(16).padStart(2, "0");
  });
  return `#${digits.join("")}`;
}

/**
 * @param {string} hex "#rrggbb"
 * @returns {number[]} linear RGB
 */
export function fromHex(hex) {
  return [1, 3, 5].map((start) => {
    const encoded = parseInt(hex.slice(start, start + 2), 16) / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
  });
}

// The looks of the gallery, which a style can take whole.
import gallery from "../../../examples/gallery.json";
import { fromHex } from "./color.js";
import { settingsOf, writeNumber } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/** @type {{ name: string, keys: object }[]} */
export const LOOKS = Object.entries(gallery.styles).map(([name, keys]) => ({ name, keys }));

/**
 * @param {Tunable} style
 * @param {Setting} setting
 * @param {any} value from a scene file
 */
function write(style, setting, value) {
  switch (setting.type) {
    case "color":
      [...fromHex(value), parseInt(value.slice(7) || "ff", 16) / 255].forEach((channel, index) =>
        style.set(setting.field, channel, index),
      );
      break;
    case "number":
      writeNumber(style, setting, value);
      break;
    case "choice":
      style.set(setting.field, setting.choices.indexOf(value));
      break;
    case "flag":
      style.set(setting.field, style.get(setting.field) | (value ? setting.bit : 0));
  }
}

/**
 * @param {Tunable} style
 * @param {object} keys one of a scene file's styles
 */
export function applyLook(style, keys) {
  const settings = settingsOf(style);
  for (const { type, field } of settings) {
    (type === "color" ? [0, 1, 2, 3] : [0]).forEach((index) => style.set(field, 0, index));
  }
  for (const setting of settings) {
    const value = (setting.key ?? "")
      .split(".")
      .reduce((outer, key) => Object(outer)[key], /** @type {unknown} */ (keys));
    if (value !== undefined) {
      write(style, setting, value);
    }
  }
}

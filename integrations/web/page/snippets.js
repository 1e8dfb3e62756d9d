// A tunable's settings as text to paste: a C initialiser, or part of a scene file.
import { readColor, toHex } from "./color.js";
import { isTexture, pictureFile, readFlag, readNumber, settingsInUse } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/** @type {Record<string, string>} */
const C_TYPES = { style: "dfx_style", overlap: "dfx_overlap", ground: "dfx_field_settings" };
const HOLE = "cutout."; // starts each field of a style's other struct

/** @param {number} value */
function cNumber(value) {
  const rounded = Number(value.toPrecision(3));
  return Number.isInteger(rounded) ? `${rounded}` : `${rounded}f`;
}

/**
 * @param {Tunable} tunable
 * @param {Setting} setting
 * @returns {string} empty where the field may stay zero
 */
function cValue(tunable, setting) {
  const value = tunable.get(setting.field);
  switch (setting.type) {
    case "color": {
      const color = readColor(tunable, setting.field);
      return color.some(Boolean) ? `{${color.map(cNumber).join(", ")}}` : "";
    }
    case "number":
      return value ? (setting.realZero && readNumber(tunable, setting) === 0 ? setting.realZero : cNumber(value)) : "";
    case "choice":
      return value ? setting.prefix + setting.choices[value].toUpperCase().replace("-", "_") : "";
    case "flag":
      return readFlag(tunable, setting) ? (setting.constant ?? "") : "";
  }
}

/**
 * @param {string} type
 * @param {string} name
 * @param {[field: string, values: string[]][]} fields
 */
function initialiser(type, name, fields) {
  const lines = fields.map(([field, values]) => `    .${field} = ${values.join(" | ")},\n`);
  return `${type} ${name} = {\n    .size = sizeof ${name},\n${lines.join("")}};\n`;
}

/** @param {Tunable} tunable */
export function asC(tunable) {
  const stem = tunable.name.replace(/\W+/g, "_");
  const name = [...new Set([stem, tunable.kind])].join("_");
  /** @type {Map<string, string[]>} */
  const fields = new Map();
  /** @type {Map<string, string[]>} */
  const hole = new Map();
  const others = [];
  for (const setting of settingsInUse(tunable)) {
    const value = cValue(tunable, setting);
    if (value && setting.field.startsWith(HOLE)) {
      hole.set(setting.field.slice(HOLE.length), [value]);
    } else if (value && !setting.notInC) {
      fields.set(setting.field, [...(fields.get(setting.field) ?? []), value]);
    } else if (value && setting.type === "color") {
      others.push(`/* For your ground's material. */\nconst float ${name}_${setting.field}[4] = ${value};\n`);
    } else if (setting.type === "flag" && setting.notInC && readFlag(tunable, setting)) {
      others.push(`/* Draw the surface so: ${setting.label.toLowerCase()}. */\n`);
    }
  }
  if (settingsInUse(tunable).some((setting) => isTexture(tunable, setting))) {
    others.push(`/* Make ${pictureFile()} the first of the frame's pattern_textures. */\n`);
  }
  if (hole.size > 0) {
    others.push("/* Give it an id and the subject's box. */\n", initialiser("dfx_cutout", `${stem}_cutout`, [...hole]));
  }
  return initialiser(C_TYPES[tunable.kind], name, [...fields]) + others.join("");
}

/**
 * @param {Tunable} tunable
 * @param {Setting} setting
 * @returns {string | number | boolean | undefined} undefined where the key may be left out
 */
function jsonValue(tunable, setting) {
  switch (setting.type) {
    case "color": {
      const color = readColor(tunable, setting.field);
      const unused = tunable.kind !== "overlap" && color[3] === 0;
      return unused ? undefined : toHex(color).replace(/ff$/, "");
    }
    case "number":
      return tunable.get(setting.field) ? readNumber(tunable, setting) : undefined;
    case "choice":
      return setting.choices[tunable.get(setting.field)];
    case "flag":
      return readFlag(tunable, setting) || undefined;
  }
}

/**
 * One entry of a scene's "styles", or the keys to give one of its "objects".
 * @param {Tunable} tunable
 */
export function sceneKeys(tunable) {
  /** @type {Record<string, any>} */
  const keys = {};
  for (const setting of settingsInUse(tunable)) {
    const value = jsonValue(tunable, setting);
    const [outer, inner, axis] = (setting.key ?? "").split(".");
    if (isTexture(tunable, setting)) {
      keys[outer] = { ...keys[outer], texture: pictureFile() };
    } else if (value !== undefined) {
      const whole = axis ? Object.assign(keys[outer]?.[inner] ?? [0, 0], { [axis]: value }) : value;
      keys[outer] = inner ? { ...keys[outer], [inner]: whole } : whole;
    }
  }
  // A scene file refuses a fill that has no colour.
  if (!keys.fill?.color) {
    delete keys.fill;
  }
  return keys;
}

/**
 * JSON, with each list on one line.
 * @param {object} keys
 */
export function indented(keys) {
  return JSON.stringify(keys, null, 2).replace(/\[\s+(\S+)\s+(\S+)\s+\]/g, "[$1 $2]");
}

/** @param {Tunable} tunable */
export function asJson(tunable) {
  return `${indented(sceneKeys(tunable))}\n`;
}

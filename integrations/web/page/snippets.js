// A tunable's settings as text to paste: a C initialiser, or part of a scene file.
import { readColor, toHex } from "./color.js";
import { readFlag, readNumber, settingsOf } from "./settings.js";

/** @import { Tunable } from "./engine.js" */
/** @import { Setting } from "./settings.js" */

/** @type {Record<string, string>} */
const C_TYPES = { style: "dfx_style", overlap: "dfx_overlap", ground: "dfx_field_settings" };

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
      return value ? cNumber(value) : "";
    case "choice":
      return value ? setting.prefix + setting.choices[value].toUpperCase().replace("-", "_") : "";
    case "flag":
      return readFlag(tunable, setting) ? (setting.constant ?? "") : "";
  }
}

/** @param {Tunable} tunable */
export function asC(tunable) {
  const name = [...new Set([tunable.name.replace(/\W+/g, "_"), tunable.kind])].join("_");
  /** @type {Map<string, string[]>} */
  const fields = new Map([["size", [`sizeof ${name}`]]]);
  const others = [];
  for (const setting of settingsOf(tunable)) {
    const value = cValue(tunable, setting);
    if (value && !setting.notInC) {
      fields.set(setting.field, [...(fields.get(setting.field) ?? []), value]);
    } else if (value && setting.type === "color") {
      others.push(`/* For your ground's material. */\nconst float ${name}_${setting.field}[4] = ${value};\n`);
    } else if (setting.type === "flag" && setting.notInC && readFlag(tunable, setting)) {
      others.push(`/* Draw the surface so: ${setting.label.toLowerCase()}. */\n`);
    }
  }
  const lines = [...fields].map(([field, values]) => `    .${field} = ${values.join(" | ")},\n`);
  return `${C_TYPES[tunable.kind]} ${name} = {\n${lines.join("")}};\n${others.join("")}`;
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
  for (const setting of settingsOf(tunable)) {
    const value = jsonValue(tunable, setting);
    const [outer, inner] = (setting.key ?? "").split(".");
    if (value !== undefined) {
      keys[outer] = inner ? { ...keys[outer], [inner]: value } : value;
    }
  }
  // A scene file refuses a fill that has no colour.
  if (!keys.fill?.color) {
    delete keys.fill;
  }
  return keys;
}

/** @param {Tunable} tunable */
export function asJson(tunable) {
  return `${JSON.stringify(sceneKeys(tunable), null, 2)}\n`;
}

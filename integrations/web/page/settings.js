// Every setting: its control, its field in C and its key in a scene file.

/** @import { Kind, Tunable } from "./engine.js" */

/**
 * @typedef {object} Named
 * @property {string} label
 * @property {string} field in the C struct
 * @property {string} [key] its place in a scene file, such as "fill.color"
 * @property {boolean} [notInC] the viewer has it, and the struct does not
 *
 * A colour with `unset` has no opacity: it is given, or that word says what stands in for it.
 * @typedef {Named & { type: "color", unset?: string }} ColorSetting
 * @typedef {Named & { type: "number", range: Range, unit: string, zero?: (of: Tunable) => number }} NumberSetting
 * @typedef {Named & { type: "choice", choices: string[], prefix?: string }} ChoiceSetting
 * @typedef {Named & { type: "flag", bit: number, constant?: string }} FlagSetting
 * @typedef {ColorSetting | NumberSetting | ChoiceSetting | FlagSetting} Setting
 * @typedef {[least: number, most: number, step: number]} Range
 */

/** @type {(label: string, field: string, key: string) => ColorSetting} */
const color = (label, field, key) => ({ type: "color", label, field, key });

/**
 * `zero` gives what the library takes a value of 0 to mean, or NaN for the preset's.
 * @type {(label: string, field: string, key: string, range: Range, unit: string, zero?: NumberSetting["zero"])
 *   => NumberSetting}
 */
const number = (label, field, key, range, unit, zero) => ({ type: "number", label, field, key, range, unit, zero });

/** @type {(label: string, field: string, key: string, choices: string[], prefix?: string) => ChoiceSetting} */
const choice = (label, field, key, choices, prefix) => ({ type: "choice", label, field, key, choices, prefix });

/** @type {(label: string, field: string, bit: number, key?: string, constant?: string) => FlagSetting} */
const flag = (label, field, bit, key, constant) => ({ type: "flag", label, field, bit, key, constant });

/** @type {Record<Kind, Record<string, Setting[]>>} */
export const SECTIONS = {
  style: {
    "Behind walls": [
      color("Fill", "fill_color", "fill.color"),
      choice("Pattern", "pattern", "fill.pattern", ["solid", "checker", "stripes", "dots"], "DFX_PATTERN_"),
      number("Pattern size", "pattern_size", "fill.size", [1, 32, 1], "px", () => 4),
      number("Least gap", "min_gap", "min_gap", [0.01, 4, 0.01], "m", () => 0.1),
    ],
    Outline: [
      color("Visible line", "outline_color", "outline.color"),
      color("Hidden line", "hidden_outline_color", "outline.hidden_color"),
      number("Width", "outline_width", "outline.width", [0.5, 32, 0.5], "px", () => 2),
      number("Glow", "glow_width", "outline.glow", [0, 64, 1], "px"),
    ],
    Options: [
      flag("Readable on any colour", "flags", 1, "contrast", "DFX_STYLE_CONTRAST"),
      flag("Shows through other subjects", "flags", 2, "through_subjects", "DFX_STYLE_THROUGH_SUBJECTS"),
    ],
  },
  overlap: {
    Overlap: [
      color("Surface", "base_color", "color"),
      color("Foam, or contact", "color", "overlap.color"),
      number("Distance", "distance", "overlap.distance", [0.05, 12, 0.05], "m"),
      choice("Measure", "measure", "overlap.measure", ["view", "ray", "vertical"], "DFX_MEASURE_"),
      choice("Curve", "curve", "overlap.curve", ["linear", "smooth", "narrow", "wide", "step"], "DFX_CURVE_"),
    ],
    Look: [
      choice("Look", "look", "overlap.look", ["plain", "water", "night-vision", "shield"], "DFX_LOOK_"),
      number("Pattern size", "pattern_size", "overlap.pattern_size", [0.05, 3, 0.05], "m", () => 0.5),
      color("Shallow water", "shallow_color", "overlap.shallow_color"),
      number("Clarity", "clarity", "overlap.clarity", [0.1, 24, 0.1], "m", (of) => 2 * of.get("distance")),
      number("Fade at the lens", "clip_fade", "overlap.clip_fade", [0, 3, 0.05], "m"),
      { ...flag("Unlit", "unlit", 1, "unlit"), notInC: true },
      { ...flag("Both sides", "both_sides", 1, "overlap.both_sides"), notInC: true },
    ],
  },
  ground: {
    Layer: [
      choice("Material", "preset", "snow.preset", ["snow", "sand", "mud"], "DFX_FIELD_"),
      { ...color("Colour", "color", "snow.color"), notInC: true, unset: "preset" },
      number("Depth", "depth", "snow.depth", [0.02, 0.3, 0.01], "m"),
      number("Refill", "refill", "snow.refill", [0, 0.1, 0.001], "m/s"),
      number("Cell size", "cell_size", "snow.cell_size", [0.01, 0.08, 0.005], "m", () => 0.02),
    ],
    "Instead of the material's own": [
      number("Compaction", "compaction", "snow.compaction", [0, 1, 0.05], "", () => NaN),
      number("Steepest slope", "repose_angle", "snow.repose_angle", [0, 90, 10], "°", () => NaN),
      number("Softness", "softness", "snow.softness", [0, 1, 0.05], "", () => NaN),
      number("Roughness", "roughness", "snow.roughness", [0, 1, 0.05], "", () => NaN),
    ],
  },
  view: {
    Effects: [
      flag("See-through", "effects", 1),
      flag("Outlines", "effects", 2),
      flag("Overlap", "effects", 4),
      flag("Tracks", "effects", 8),
      number("Intensity", "intensity", "", [0, 1, 0.05], ""),
    ],
    Renderer: [
      choice("Depth buffer", "depth", "", ["standard", "reversed", "infinite", "logarithmic"]),
      flag("Multisampling", "multisampled", 1),
      flag("Debug view", "debug_view", 1),
    ],
  },
};

/** @param {Tunable} tunable */
export function settingsOf(tunable) {
  return Object.values(SECTIONS[tunable.kind]).flat();
}

/**
 * @param {Tunable} tunable
 * @param {NumberSetting} setting
 * @returns {number} the value in effect, without a float's noise
 */
export function readNumber(tunable, setting) {
  const value = tunable.get(setting.field) || (setting.zero?.(tunable) ?? 0);
  return Number(value.toPrecision(4));
}

/**
 * @param {Tunable} tunable
 * @param {FlagSetting} setting
 */
export function readFlag(tunable, setting) {
  return (tunable.get(setting.field) & setting.bit) !== 0;
}

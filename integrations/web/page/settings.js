// Every setting: its control, its field in C and its key in a scene file.

/** @import { Kind, Tunable } from "./engine.js" */

/**
 * @typedef {object} Named
 * @property {string} label
 * @property {string} field in the C struct
 * @property {string} [key] its place in a scene file, such as "fill.color"
 * @property {boolean} [notInC] the viewer has it, and the struct does not
 * @property {(of: Tunable) => boolean} [applies] false: other settings leave it nothing to do, so it is not shown or copied
 *
 * A colour with `unset` has no opacity: it is given, or that word says what stands in for it.
 * @typedef {Named & { type: "color", unset?: string }} ColorSetting
 * @typedef {Named & { type: "number", range: Range, unit: string } & Zero} NumberSetting
 * @typedef {Named & { type: "choice", choices: string[], prefix?: string }} ChoiceSetting
 * @typedef {Named & { type: "flag", bit: number, constant?: string }} FlagSetting
 * @typedef {ColorSetting | NumberSetting | ChoiceSetting | FlagSetting} Setting
 * @typedef {[least: number, most: number, step: number]} Range
 *
 * @typedef {object} Zero
 * @property {(of: Tunable) => number} [zero]
 * @property {string} [none] the word for 0, where that switches the setting off
 * @property {string} [realZero] the constant of C that stands for 0, where 0 itself selects a default
 */

/** The value of each `realZero`. */
const NEXT_TO_NOTHING = 1e-30;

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

/** @type {(applies: (of: Tunable) => boolean, ...settings: Setting[]) => Setting[]} */
const when = (applies, ...settings) => settings.map((setting) => ({ ...setting, applies }));

/** @type {(...colors: string[]) => (of: Tunable) => boolean} */
const shows =
  (...colors) =>
  (of) =>
    colors.some((field) => of.get(field, 3) > 0);

/** @type {(field: string) => (of: Tunable) => boolean} */
const has = (field) => (of) => of.get(field) > 0;

const PATTERNS = ["solid", "checker", "stripes", "dots", "texture"];
const TEXTURE = PATTERNS.indexOf("texture");

/** The name of the visitor's picture for patterns, which pattern.js sets. */
export const picture = { file: "" };

/** What copied code calls it. */
export const pictureFile = () => picture.file || "pattern.png";

/**
 * @param {Tunable} tunable
 * @param {Setting} setting
 */
export const isTexture = (tunable, setting) =>
  setting.type === "choice" && setting.choices === PATTERNS && tunable.get(setting.field) === TEXTURE;

/** @type {(pattern: string) => (of: Tunable) => number} */
const usualCell = (pattern) => (of) => (of.get(pattern) === TEXTURE ? 64 : 4);

/**
 * @param {"Fill" | "Overlay"} title
 * @param {string} pattern its field
 */
function layoutOf(title, pattern) {
  const key = title.toLowerCase();
  const field = `${key}_layout`;
  return when(
    (of) => has(pattern)(of) && shows(`${key}_color`)(of),
    number(`${title} angle`, `${field}.angle`, `${key}.angle`, [-180, 180, 5], "°"),
    number(`${title} spin`, `${field}.spin`, `${key}.spin`, [-180, 180, 5], "°/s"),
    number(`${title} scroll X`, `${field}.scroll[0]`, `${key}.scroll.0`, [-100, 100, 2], "px/s"),
    number(`${title} scroll Y`, `${field}.scroll[1]`, `${key}.scroll.1`, [-100, 100, 2], "px/s"),
    flag(`${title} follows the subject`, `${field}.follows_subject`, 1, `${key}.follow`, "1"),
  );
}

/** @type {(name: string) => [field: string, key: string]} */
const ofHole = (name) => [`cutout.${name}`, `cutout.${name}`];

/** @type {Record<Kind, Record<string, Setting[]>>} */
export const SECTIONS = {
  style: {
    "Cut-out": [
      { ...number("Hole radius", ...ofHole("radius"), [0, 6, 0.05], "m"), none: "no hole" },
      ...when(
        has("cutout.radius"),
        choice("Edge", ...ofHole("edge"), ["dithered", "soft", "noisy"], "DFX_EDGE_"),
        number("Edge width", ...ofHole("edge_width"), [0.01, 2, 0.01], "m", (of) => of.get("cutout.radius") / 5),
        color("Rim", ...ofHole("rim_color")),
        number("Rim width", ...ofHole("rim_width"), [0.01, 1, 0.01], "m", (of) => of.get("cutout.radius") / 10),
        { ...color("Cap", ...ofHole("cap_color")), unset: "grey" },
        number("Opens in", ...ofHole("ease"), [0.05, 2, 0.05], "s", () => 0.25),
        number("Hidden share", ...ofHole("threshold"), [0.05, 1, 0.05], "", () => 0.4),
        { ...number("Kept slope", ...ofHole("floor_slope"), [0, 80, 5], "°", () => 40), realZero: "DFX_LEVEL_FLOORS" },
      ),
    ],
    "Behind walls": [
      color("Fill", "fill_color", "fill.color"),
      choice("Pattern", "pattern", "fill.pattern", PATTERNS, "DFX_PATTERN_"),
      number("Pattern size", "pattern_size", "fill.size", [1, 96, 1], "px", usualCell("pattern")),
      ...layoutOf("Fill", "pattern"),
      number("Least gap", "min_gap", "min_gap", [0.01, 4, 0.01], "m", () => 0.1),
      { ...number("Shows up to", "max_distance", "max_distance", [0, 60, 0.5], "m"), none: "any" },
      ...when(
        has("max_distance"),
        number("Fades over", "fade_distance", "fade_distance", [0.1, 30, 0.1], "m", (of) => of.get("max_distance") / 5),
      ),
    ],
    Outline: [
      color("Visible line", "outline_color", "outline.color"),
      color("Hidden line", "hidden_outline_color", "outline.hidden_color"),
      number("Width", "outline_width", "outline.width", [0.5, 32, 0.5], "px", (of) =>
        of.get("outline_world_width") ? 8 : 2,
      ),
      number("Glow", "glow_width", "outline.glow", [0, 64, 1], "px"),
      number("Gap", "outline_gap", "outline.gap", [0, 32, 0.5], "px"),
      { ...number("World width", "outline_world_width", "outline.world_width", [0, 0.2, 0.005], "m"), none: "off" },
      ...when(
        has("outline_world_width"),
        number("Least width", "outline_min_width", "outline.min_width", [0.5, 8, 0.5], "px", () => 1),
      ),
    ],
    "In the open": [
      color("Overlay", "overlay_color", "overlay.color"),
      ...when(
        shows("overlay_color"),
        choice("Overlay pattern", "overlay_pattern", "overlay.pattern", PATTERNS, "DFX_PATTERN_"),
        number("Overlay size", "overlay_pattern_size", "overlay.size", [1, 96, 1], "px", usualCell("overlay_pattern")),
      ),
      ...layoutOf("Overlay", "overlay_pattern"),
    ],
    "Inner glow": [
      color("Visible parts", "inner_glow_color", "inner_glow.color"),
      color("Hidden parts", "hidden_inner_glow_color", "inner_glow.hidden_color"),
      ...when(
        shows("inner_glow_color", "hidden_inner_glow_color"),
        number("Inner width", "inner_glow_width", "inner_glow.width", [1, 48, 1], "px", () => 8),
      ),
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
      flag("Cut-outs", "effects", 16),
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
 * Those that apply.
 * @param {Tunable} tunable
 */
export function settingsInUse(tunable) {
  return settingsOf(tunable).filter(({ applies }) => applies?.(tunable) ?? true);
}

/**
 * @param {Tunable} tunable
 * @param {NumberSetting} setting
 * @param {number} value as a control or a scene file gives it
 */
export function writeNumber(tunable, setting, value) {
  tunable.set(setting.field, value === 0 && setting.realZero ? NEXT_TO_NOTHING : value);
}

/**
 * @param {Tunable} tunable
 * @param {NumberSetting} setting
 * @returns {number} the value in effect, without a float's noise
 */
export function readNumber(tunable, setting) {
  const value = tunable.get(setting.field) || (setting.zero?.(tunable) ?? 0);
  return Number(Number(value.toFixed(9)).toPrecision(4));
}

/**
 * @param {Tunable} tunable
 * @param {FlagSetting} setting
 */
export function readFlag(tunable, setting) {
  return (tunable.get(setting.field) & setting.bit) !== 0;
}

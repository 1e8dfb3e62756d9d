import { choice, color, flag, number, readChoice, readSwitch, section } from "../core/options.js";

const PRESETS = ["water", "night-vision", "shield", "soft-particles"];
const LENGTHS = /** @type {const} */ ([1e-6, 1e12]);
const OFF = 1;

const readKeys = section({
  preset: () => {},
  color: color("color"),
  distance: number("distance", ...LENGTHS),
  measure: choice("measure", ["view", "ray", "vertical"]),
  curve: choice("curve", ["linear", "smooth", "narrow", "wide", "step"]),
  enabled: flag(OFF, false),
  both_sides: readSwitch,
  unlit: readSwitch,
  look: choice("look", ["plain", "water", "night-vision", "shield"]),
  pattern_size: number("pattern_size", ...LENGTHS),
  shallow_color: color("shallow_color"),
  clarity: number("clarity", ...LENGTHS),
  clip_fade: number("clip_fade", 0, LENGTHS[1]),
});

/**
 * @param {import("../core/library.js").Library} library
 * @param {import("../core/heap.js").Struct} struct a dfx_overlap
 * @param {Settings} given
 */
export function readSettings({ c }, struct, given) {
  const preset = given?.preset;
  struct
    .clear()
    .set("floats", "base_color", [1, 1, 1, 1])
    .set("floats", "color", [1, 1, 1, 1])
    .set("floats", "distance", 1);
  if (preset !== undefined) {
    c.dfx_overlap_set_preset(struct.address, readChoice("overlap.preset", preset, PRESETS));
  }
  readKeys("overlap", given, struct);
  return {
    bytes: struct.bytes.slice(),
    look: struct.get("ints", "look"),
    baseColor: [0, 1, 2, 3].map((channel) => struct.get("floats", "base_color", channel)),
    hasBothSides: given.both_sides ?? preset === "shield",
    isUnlit: given.unlit ?? (preset === "shield" || preset === "night-vision"),
  };
}

/**
 * A surface goes from `color` at a gap of 0 to its material's own colour at `distance`.
 * @typedef {object} Settings
 * @property {"water" | "night-vision" | "shield" | "soft-particles"} [preset] sets the defaults, and colours a plain
 *   white material
 * @property {import("../core/options.js").Colour} [color]
 * @property {number} [distance]
 * @property {"view" | "ray" | "vertical"} [measure]
 * @property {"linear" | "smooth" | "narrow" | "wide" | "step"} [curve]
 * @property {boolean} [enabled] false leaves the surface its own colour
 * @property {boolean} [both_sides]
 * @property {boolean} [unlit]
 * @property {"plain" | "water" | "night-vision" | "shield"} [look]
 * @property {number} [pattern_size] of foam's holes, ripples and a shield's cells
 * @property {import("../core/options.js").Colour} [shallow_color] of thin water
 * @property {number} [clarity] the thickness over which water turns into the material's colour
 * @property {number} [clip_fade] the surface fades out within this of the camera's near and far planes
 */

import { choice, color, flag, number, readNumber, refuse, section } from "../core/options.js";

const MAX_WIDTH = 128;
const NO_GAP = 1e-30;

const readFill = section({
  color: color("fill_color"),
  pattern: choice("pattern", ["solid", "checker", "stripes", "dots"]),
  size: number("pattern_size", 1, 4096),
});

export const readStyle = section({
  fill(path, fill, struct) {
    readFill(path, fill, struct);
    return Object(fill).color ?? refuse(`${path}.color`, undefined, "the colour of hidden parts");
  },
  outline: section({
    color: color("outline_color"),
    hidden_color: color("hidden_outline_color"),
    width: number("outline_width", 0.5, MAX_WIDTH),
    glow: number("glow_width", 0, MAX_WIDTH),
  }),
  min_gap: (path, value, struct) => struct.set("floats", "min_gap", Math.max(readNumber(path, value, 0, 1e12), NO_GAP)),
  contrast: flag(1),
  through_subjects: flag(2),
});

/**
 * How a subject looks. Sizes are in CSS pixels.
 * @typedef {object} Style
 * @property {Fill} [fill] what hidden parts show
 * @property {Outline} [outline]
 * @property {number} [min_gap] a surface nearer to the subject than this does not hide it; 0.1
 * @property {boolean} [contrast] adds a second tone, which keeps it readable on any colour
 * @property {boolean} [through_subjects] shows it through nearer subjects too
 */

/**
 * @typedef {object} Fill
 * @property {import("../core/options.js").Colour} color
 * @property {"solid" | "checker" | "stripes" | "dots"} [pattern]
 * @property {number} [size] the side of one cell; 4
 */

/**
 * @typedef {object} Outline
 * @property {import("../core/options.js").Colour} [color] beside visible parts
 * @property {import("../core/options.js").Colour} [hidden_color] beside hidden parts
 * @property {number} [width] 0.5 to 128; 2
 * @property {number} [glow] the line fades out over this much more, up to 128
 */

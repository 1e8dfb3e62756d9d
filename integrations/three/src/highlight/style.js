import { RGBAFormat, UnsignedByteType } from "three";

import { choice, color, flag, number, readNumber, readSwitch, refuse, section } from "../core/options.js";

const MAX_WIDTH = 128;
const FAR = 1e9;
const LEAST_LENGTH = 1e-6;
/** What the library takes for a real zero, where 0 selects a default. */
const NEXT_TO_NOTHING = 1e-30;
const TEXTURE_PATTERN = 4;

/** @type {(field: string) => Reader} */
const length = (field) => number(field, LEAST_LENGTH, FAR);

/** @type {(field: string, most: number) => Reader} */
const numberOrZero = (field, most) => (path, value, struct) =>
  struct.set("floats", field, Math.max(readNumber(path, value, 0, most), NEXT_TO_NOTHING));

/**
 * A section in which `key` means nothing without `needed`. With no key, the section itself does not.
 * @type {(read: Reader, needed: string, key?: string) => Reader}
 */
const needing = (read, needed, key) => (path, value, struct) => {
  read(path, value, struct);
  const options = Object(value);
  if (options[needed] === undefined && (!key || options[key] !== undefined)) {
    refuse(`${path}.${needed}`, undefined, `one, which ${key ?? path} needs`);
  }
};

/** @param {any} texture */
const isPicture = (texture) =>
  texture?.isTexture &&
  texture.type === UnsignedByteType &&
  (texture.format === RGBAFormat || texture.isCompressedTexture) &&
  !(texture.isRenderTargetTexture || texture.isCubeTexture || texture.isExternalTexture || texture.image?.depth > 1);

/**
 * @param {"fill" | "overlay"} name
 * @param {string} pattern its field
 */
function paint(name, pattern) {
  const layout = `${name}_layout.dfx_pattern_layout.`;
  const read = section({
    color: color(`${name}_color`),
    texture: (path, value, struct) =>
      isPicture(value)
        ? struct.set("ints", pattern, TEXTURE_PATTERN)
        : refuse(path, value, "a 2D THREE.Texture of RGBA bytes that is no render target's"),
    pattern: (path, value, struct) =>
      struct.get("ints", pattern)
        ? refuse(path, value, "a pattern or a texture, not both")
        : choice(pattern, ["solid", "checker", "stripes", "dots"])(path, value, struct),
    size: number(`${pattern}_size`, 1, 4096),
    angle: number(`${layout}angle`, -1e6, 1e6),
    spin: number(`${layout}spin`, -1e6, 1e6),
    scroll(path, value, struct) {
      const speeds = Array.isArray(value) && value.length === 2 ? [...value] : refuse(path, value, "[right, down]");
      struct.set(
        "floats",
        `${layout}scroll`,
        speeds.map((speed, axis) => readNumber(`${path}[${axis}]`, speed, -1e6, 1e6)),
      );
    },
    follow: (path, value, struct) => struct.set("ints", `${layout}follows_subject`, Number(readSwitch(path, value))),
  });
  return needing(read, "color");
}

const readOutline = section({
  color: color("outline_color"),
  hidden_color: color("hidden_outline_color"),
  width: number("outline_width", 0.5, MAX_WIDTH),
  glow: number("glow_width", 0, MAX_WIDTH),
  gap: number("outline_gap", 0, MAX_WIDTH),
  world_width: length("outline_world_width"),
  min_width: number("outline_min_width", 0.1, MAX_WIDTH),
});

const readInnerGlow = section({
  color: color("inner_glow_color"),
  hidden_color: color("hidden_inner_glow_color"),
  width: number("inner_glow_width", 1, MAX_WIDTH),
});

/** Into a dfx_cutout. */
const readCutout = section({
  radius: length("radius"),
  edge: choice("edge", ["dithered", "soft", "noisy"]),
  edge_width: length("edge_width"),
  rim_color: color("rim_color"),
  rim_width: length("rim_width"),
  cap_color: color("cap_color"),
  ease: number("ease", 0.001, 60),
  threshold: number("threshold", 0.01, 1),
  floor_slope: numberOrZero("floor_slope", 80),
});

/**
 * That struct is another module's, so this checks the options and lists the values for it.
 * @param {string} path
 * @param {unknown} options
 */
export function listCutout(path, options) {
  /** @type {Parameters<import("../core/heap.js").Struct["set"]>[]} */
  const values = [];
  readCutout(path, options, { get: () => 0, set: (...value) => values.push(value) });
  return values;
}

export const readStyle = needing(
  section({
    fill: paint("fill", "pattern"),
    outline: needing(readOutline, "world_width", "min_width"),
    overlay: paint("overlay", "overlay_pattern"),
    inner_glow: (path, value, struct) =>
      (Object(value).hidden_color === undefined ? needing(readInnerGlow, "color") : readInnerGlow)(path, value, struct),
    cutout: listCutout,
    max_distance: length("max_distance"),
    fade_distance: length("fade_distance"),
    min_gap: numberOrZero("min_gap", 1e12),
    contrast: flag(1),
    through_subjects: flag(2),
  }),
  "max_distance",
  "fade_distance",
);

/**
 * How a subject looks. Sizes are in CSS pixels, and distances in world units.
 * @typedef {object} Style
 * @property {Fill} [fill] what hidden parts show
 * @property {Fill} [overlay] what visible parts show
 * @property {Outline} [outline]
 * @property {InnerGlow} [inner_glow]
 * @property {Cutout} [cutout] a hole in what hides it, once depthfx/three/cutout.js has been told what may be cut
 * @property {number} [max_distance] from farther off, it does not show through walls
 * @property {number} [fade_distance] it fades over this much of the last of that; a fifth
 * @property {number} [min_gap] a surface nearer to the subject than this does not hide it
 * @property {boolean} [contrast] adds a second tone, which keeps it readable on any colour
 * @property {boolean} [through_subjects] shows it through nearer subjects too
 */

/**
 * @typedef {object} Fill
 * @property {Colour} color
 * @property {"solid" | "checker" | "stripes" | "dots"} [pattern]
 * @property {import("three").Texture} [texture] in place of a pattern: an sRGB picture in each cell, times the colour
 * @property {number} [size] the side of one cell; 4, or 64 with a texture
 * @property {number} [angle] degrees clockwise
 * @property {number} [spin] degrees a second
 * @property {readonly number[]} [scroll] pixels a second, right and down
 * @property {boolean} [follow] counts the pattern from the subject's centre
 */

/**
 * @typedef {object} Outline
 * @property {Colour} [color] beside visible parts
 * @property {Colour} [hidden_color] beside hidden parts
 * @property {number} [width] 0.5 to 128; 2
 * @property {number} [glow] the line fades out over this much more, up to 128
 * @property {number} [gap] between the silhouette and the line, up to 128
 * @property {number} [world_width] the width in world units; `width`, or 8, is then the most in pixels
 * @property {number} [min_width] and this the least; 1
 */

/**
 * @typedef {object} InnerGlow
 * @property {Colour} [color] inside the silhouette's edge, on visible parts
 * @property {Colour} [hidden_color] and on hidden ones
 * @property {number} [width] over which it fades, 1 to 128; 8
 */

/**
 * @typedef {object} Cutout
 * @property {number} [radius] as the hole looks at the subject; 1.5
 * @property {"dithered" | "soft" | "noisy"} [edge] on an opaque material with no MSAA, a soft one is dithered
 * @property {number} [edge_width] inward from the radius; a fifth of it
 * @property {Colour} [rim_color] glows round the hole
 * @property {number} [rim_width] a tenth of the radius
 * @property {Colour} [cap_color] the inside of a cut solid; dark grey
 * @property {number} [ease] seconds to open or close; 0.25
 * @property {number} [threshold] the hidden share at which it opens; 0.4
 * @property {number} [floor_slope] the steepest ground or stairs that are kept, in degrees; 40
 */

/** @typedef {import("../core/options.js").Colour} Colour */
/** @typedef {import("../core/options.js").Reader} Reader */

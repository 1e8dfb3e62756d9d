// One marked object or instance: its look, and the fade and the flash that change it with time.

/** In the place of an instance's number. */
export const WHOLE = -1;

const COLORS = ["fill", "outline", "hidden_outline", "overlay", "inner_glow", "hidden_inner_glow"];

export class Mark {
  /** @type {Look | undefined} none if it is only there for a flash */
  look;
  /** @type {import("three").Box3 | undefined} the game's, in the object's space */
  bounds;
  /** @type {{color: number[], seconds: number, start?: number} | undefined} it starts with the first frame to show it */
  flash;
  /** 0 until the game asks how much is hidden. */
  id = 0;
  /** The last render that listed it, and the first of an unbroken run of those. */
  drawn = -1;
  since = 0;
  #fade = { from: 0, to: 0, start: 0, seconds: 0 };

  /** @param {number} made the count of renders so far */
  constructor(made) {
    this.made = made;
  }

  /** @param {number} now */
  opacity(now) {
    const { from, to, start, seconds } = this.#fade;
    return now >= start && now < start + seconds ? from + ((to - from) * (now - start)) / seconds : to;
  }

  /**
   * Asking again for the fade that is under way does not hold it back.
   * @param {number} to
   * @param {number} seconds
   * @param {number} now
   */
  fade(to, seconds, now) {
    if (to !== this.#fade.to || seconds !== this.#fade.seconds) {
      this.#fade = { from: this.opacity(now), to, start: now, seconds };
    }
  }

  /**
   * Starts or ends its flash.
   * @param {number} now
   */
  advance(now) {
    const { flash } = this;
    if (flash && (now < (flash.start ??= now) || now >= flash.start + flash.seconds)) {
      this.flash = undefined;
    }
  }

  /**
   * Lays its flash over the overlay of a style. A flash shows whatever the mark's opacity,
   * which so goes into the style's own colours.
   * @param {import("../core/heap.js").Struct} style
   * @param {number} now
   */
  applyFlash(style, now) {
    const { color, seconds, start = now } = /** @type {NonNullable<Mark["flash"]>} */ (this.flash);
    const read = (/** @type {string} */ name) => [0, 1, 2, 3].map((i) => style.get("floats", `${name}_color`, i));
    for (const name of COLORS) {
      style.set(
        "floats",
        `${name}_color`,
        read(name).map((value, i) => (i < 3 ? value : value * this.opacity(now))),
      );
    }
    const own = read("overlay");
    const strength = color[3] * (1 - (now - start) / seconds);
    // A flash has no pattern, so it gives way to one once it is the fainter.
    if (strength > (style.get("ints", "overlay_pattern") ? own[3] / 2 : 0)) {
      const under = style.get("ints", "overlay_pattern") ? 0 : own[3] * (1 - strength);
      const alpha = Math.min(strength + under, 1);
      const mixed = own.map((value, i) => (i < 3 ? (color[i] * strength + value * under) / alpha : alpha));
      style.set("floats", "overlay_color", mixed).set("ints", "overlay_pattern", 0);
    }
  }
}

/**
 * A style that has been read. Marks may share one.
 * @typedef {object} Look
 * @property {Uint8Array} bytes a dfx_style
 * @property {(import("three").Texture | undefined)[]} textures the fill's and the overlay's
 * @property {boolean} needsBox it counts from the centre of the subject's box
 * @property {ReturnType<typeof import("./style.js").listCutout>} [cutout]
 */

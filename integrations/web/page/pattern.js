// The visitor's picture for patterns that are a texture. There is one for the whole page.
import { byId } from "./dom.js";
import { decodeImage } from "./image.js";
import { picture } from "./settings.js";

const LONGEST_SIDE = 1024;

/**
 * @param {import("./engine.js").Engine} engine
 * @param {() => void} changed
 */
export function watchPattern(engine, changed) {
  const input = /** @type {HTMLInputElement} */ (byId("pattern-file"));
  /** @type {File | undefined} the last that was given, which alone may take effect */
  let wanted;
  input.onchange = async () => {
    const file = (wanted = input.files?.[0]);
    // Or the same file, saved again, could not be picked twice.
    input.value = "";
    const image = file && (await decodeImage(file, LONGEST_SIDE).catch(() => undefined));
    if (file && file === wanted) {
      byId("pattern-note").textContent = image ? "" : "That picture cannot be read. Pick a PNG, a JPEG or a WebP.";
      if (image) {
        engine.hand("set_pattern", image.width, image.height, image.pixels);
        picture.file = file.name;
        changed();
      }
    }
  };
}

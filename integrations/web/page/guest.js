// A visitor's own model: picking or dropping its file, and putting it in the walker's place.
import { byId } from "./dom.js";
import { readModel } from "./glb/model.js";

/** @import { Engine } from "./engine.js" */
/** @import { Model } from "./glb/model.js" */

const LONGEST_NAME = 60;
const LONGEST_REASON = 240;

/**
 * @param {string} text
 * @param {number} most
 */
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/**
 * Hands a model to guest.c.
 * @param {Engine} engine
 * @param {Model} model
 * @returns {string} what went wrong, or ""
 */
function cast(engine, { nodes, images, meshes, parts, tracks, hasGait }) {
  engine.hand("begin_model");
  nodes.forEach(({ parent, place }) => engine.hand("add_node", parent, place));
  images.forEach(({ width, height, pixels }) => engine.hand("add_image", width, height, pixels));
  for (const { count, indices, positions, normals, uvs, colors, skin, morphs, look } of meshes) {
    engine.hand("add_mesh", count, indices.length, indices);
    engine.hand("set_vertices", positions, normals, uvs, colors, skin.weights, skin.slots);
    engine.hand("set_material", look.colors, look.alpha, look.cutoff, look.isTwoSided, look.isUnlit);
    engine.hand("set_texture", look.image, ...look.wrap, look.isPixelated);
    engine.hand("set_morphs", morphs.weights.length, morphs.weights, morphs.offsets);
    skin.joints.forEach(({ node, inverseBind }) => engine.hand("add_joint", node, inverseBind));
  }
  parts.forEach(({ mesh, node }) => engine.hand("add_part", mesh, node));
  for (const { node, target, curve, width, times, values } of tracks) {
    engine.hand("add_track", node, target, curve, times.length, width, times, values);
  }
  return engine.call("cast_guest", "string", hasGait);
}

/** @param {(file: File) => void} take */
function watchFiles(take) {
  const input = /** @type {HTMLInputElement} */ (byId("model-file"));
  byId("model").onclick = () => input.click();
  input.onchange = () => {
    [...(input.files ?? [])].forEach(take);
    // Or the same file, saved again, could not be picked twice.
    input.value = "";
  };
  /** @param {DragEvent} event */
  function follow(event) {
    if (event.dataTransfer?.types.includes("Files")) {
      // The browser would leave the page to open the file.
      event.preventDefault();
      byId("stage").classList.toggle("dropping", event.type === "dragover");
    }
  }
  addEventListener("dragover", follow);
  addEventListener("dragleave", follow);
  addEventListener("drop", (event) => {
    follow(event);
    const files = [...(event.dataTransfer?.files ?? [])];
    const file = files.find(({ name }) => /\.glb$/i.test(name)) ?? files[0];
    if (file) {
      take(file);
    }
  });
}

export class Guest {
  /** @type {Model | undefined} */
  model;
  /** @type {File | undefined} the last that was given, which alone may take effect */
  wanted;

  /**
   * @param {Engine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    watchFiles((file) => this.load(file).then(changed));
  }

  /** Call it after a demo was opened. */
  enter() {
    byId("model-note").textContent = this.model ? cast(this.engine, this.model) : "";
  }

  /** @param {File} file */
  async load(file) {
    const name = shortened(file.name, LONGEST_NAME);
    const note = byId("model-note");
    this.wanted = file;
    note.classList.remove("passing");
    note.textContent = `Reading ${name}…`;
    try {
      const model = await readModel(file);
      if (this.wanted === file) {
        const problem = cast(this.engine, model);
        this.model = problem ? this.model : model;
        note.classList.toggle("passing", !problem);
        note.textContent = problem
          ? `${name} cannot be shown: ${problem}`
          : `${name} is the player, on this page only.`;
      }
    } catch (error) {
      if (this.wanted === file) {
        note.textContent = `${name} cannot be shown: ${shortened(Object(error).message, LONGEST_REASON)}`;
      }
    }
  }
}

// A frame's subjects and crowds, written as the library's dfx_highlights.
import { Scratch } from "../core/heap.js";

const FLOATS_IN_BOX = 6;
const TEXTURE_FIELDS = ["fill", "overlay"].map((name) => `${name}_layout.dfx_pattern_layout.texture`);

/**
 * Its style's bytes, if they need no change.
 * @param {import("./mark.js").Mark} mark
 */
const plainBytes = ({ look, flash }) => (flash || look?.textures[0] || look?.textures[1] ? undefined : look?.bytes);

export class List {
  /** @type {import("three").Texture[]} those of the patterns that were last written, by their numbers */
  textures = [];
  /** @type {import("./mark.js").Mark[]} the subjects, then each crowd's members */
  #marks = [];
  /** @type {number[]} */
  #boxes = [];
  #library;
  #scratch;
  #all;
  #mark;
  #crowd;
  #style;

  /** @param {import("../core/library.js").Library} library */
  constructor(library) {
    this.#library = library;
    this.#scratch = new Scratch(library.heap);
    this.#all = library.struct("dfx_highlights");
    this.#mark = library.struct("dfx_mark");
    this.#crowd = library.struct("dfx_crowd");
    this.#style = library.struct("dfx_style");
  }

  get length() {
    return this.#marks.length;
  }

  clear() {
    this.#marks.length = this.#boxes.length = this.textures.length = 0;
  }

  /**
   * @param {import("./mark.js").Mark} mark
   * @param {import("three").Box3} box all zero: unknown
   */
  add(mark, { min, max }) {
    this.#marks.push(mark);
    this.#boxes.push(min.x, min.y, min.z, max.x, max.y, max.z);
  }

  /**
   * The bytes of a mark's style, with its textures' numbers and its flash.
   * @param {import("./mark.js").Mark} mark
   * @param {number} now
   */
  #styleOf(mark, now) {
    const style = this.#style.clear();
    style.bytes.set(mark.look?.bytes ?? []);
    mark.look?.textures.forEach((texture, index) => {
      if (texture) {
        const known = this.textures.indexOf(texture);
        style.set("ints", TEXTURE_FIELDS[index], known < 0 ? this.textures.push(texture) - 1 : known);
      }
    });
    if (mark.flash) {
      mark.applyFlash(style, now);
    }
    return style.bytes;
  }

  /**
   * Returns the struct's address.
   * @param {number} subjects how many of the first marks are drawn one by one
   * @param {number[]} crowds how many of the next belong to each
   * @param {number} now
   */
  write(subjects, crowds, now) {
    const [mark, crowd] = [this.#mark, this.#crowd];
    const styleSize = this.#style.size;
    const marks = this.#scratch.reserve(this.length * (mark.size + styleSize) + crowds.length * crowd.size);
    const firstCrowd = marks + this.length * mark.size;
    const { bytes, ints, floats } = this.#library.heap.views;
    const [id, min, max, dimming, style] = ["id", "min", "max", "dimming", "style"].map(
      (field) => mark.offset(field) / 4,
    );
    const time = this.#style.offset("time") / 4;
    let styles = firstCrowd + crowds.length * crowd.size - styleSize;
    bytes.fill(0, marks, firstCrowd);
    this.#marks.forEach((each, index) => {
      // The library reads a style once for a run of marks that share it.
      const last = this.#marks[index - 1];
      if (!last || each.look !== last.look || each.flash || last.flash) {
        styles += styleSize;
        bytes.set(plainBytes(each) ?? this.#styleOf(each, now), styles);
        floats[styles / 4 + time] = now;
      }
      const at = (marks + index * mark.size) / 4;
      ints[at] = mark.size;
      ints[at + id] = each.id;
      floats[at + dimming] = each.flash ? 0 : 1 - each.opacity(now);
      ints[at + style] = styles;
      for (let axis = 0; axis < 3; axis++) {
        floats[at + min + axis] = this.#boxes[FLOATS_IN_BOX * index + axis];
        floats[at + max + axis] = this.#boxes[FLOATS_IN_BOX * index + 3 + axis];
      }
    });
    let first = subjects;
    crowds.forEach((count, index) => {
      crowd.set("ints", "count", count).set("ints", "members", marks + first * mark.size);
      bytes.set(crowd.bytes, firstCrowd + index * crowd.size);
      first += count;
    });
    return this.#all
      .set("ints", "subject_count", subjects)
      .set("ints", "subjects", marks)
      .set("ints", "crowd_count", crowds.length)
      .set("ints", "crowds", firstCrowd).address;
  }
}

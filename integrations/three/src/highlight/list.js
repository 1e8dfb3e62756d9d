// A frame's subjects and crowds, written as the library's dfx_highlights.
import { Scratch } from "../core/heap.js";

const FLOATS_IN_BOX = 6;

export class List {
  /** @type {import("./highlights.js").Mark[]} the subjects, then each crowd's members */
  #marks = [];
  /** @type {number[]} */
  #boxes = [];
  #library;
  #scratch;
  #all;
  #mark;
  #crowd;

  /** @param {import("../core/library.js").Library} library */
  constructor(library) {
    this.#library = library;
    this.#scratch = new Scratch(library.heap);
    this.#all = library.struct("dfx_highlights");
    this.#mark = library.struct("dfx_mark");
    this.#crowd = library.struct("dfx_crowd");
  }

  get length() {
    return this.#marks.length;
  }

  clear() {
    this.#marks.length = this.#boxes.length = 0;
  }

  /**
   * @param {import("./highlights.js").Mark} mark
   * @param {import("three").Box3} box all zero: unknown
   */
  add(mark, { min, max }) {
    this.#marks.push(mark);
    this.#boxes.push(min.x, min.y, min.z, max.x, max.y, max.z);
  }

  /**
   * Returns the struct's address.
   * @param {number} subjects how many of the first marks are drawn one by one
   * @param {number[]} crowds how many of the next belong to each
   */
  write(subjects, crowds) {
    const [mark, crowd] = [this.#mark, this.#crowd];
    const styleSize = this.#marks[0].style.length;
    const marks = this.#scratch.reserve(this.length * (mark.size + styleSize) + crowds.length * crowd.size);
    const firstCrowd = marks + this.length * mark.size;
    const { bytes, ints, floats } = this.#library.heap.views;
    const [id, min, max, style] = ["id", "min", "max", "style"].map((field) => mark.offset(field) / 4);
    let styles = firstCrowd + crowds.length * crowd.size - styleSize;
    bytes.fill(0, marks, firstCrowd);
    this.#marks.forEach((each, index) => {
      // The library reads a style once for a run of marks that share it.
      if (each.style !== this.#marks[index - 1]?.style) {
        bytes.set(each.style, (styles += styleSize));
      }
      const at = (marks + index * mark.size) / 4;
      ints[at] = mark.size;
      ints[at + id] = each.id;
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

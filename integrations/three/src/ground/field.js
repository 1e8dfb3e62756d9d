// The tracks themselves, which need no GPU and outlast a lost context.
import { Matrix4, Quaternion, Vector3 } from "three";

const matrix = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

export class Field {
  /** The dfx_field, or 0 once it is disposed of. */
  address = 0;
  #library;
  /** Room for a position and a quaternion, or for one answer. */
  #room;
  #sample;
  #info;
  #fromStart = new Matrix4();
  #lastPlace = new Matrix4();

  /**
   * @param {import("../core/library.js").Library} library
   * @param {import("../core/heap.js").Struct} settings
   */
  constructor(library, settings) {
    this.#library = library;
    this.#room = library.heap.allocate(40);
    this.#sample = library.struct("dfx_field_sample");
    this.#info = library.struct("dfx_field_info");
    library.check(() => library.c.create_field(settings.address, this.#room));
    this.address = library.heap.views.ints[this.#room / 4];
  }

  /**
   * Lends memory of the module's to `work`.
   * @template T
   * @param {number} size
   * @param {(address: number) => T} work
   */
  #borrow(size, work) {
    const address = this.#library.heap.allocate(size);
    try {
      return work(address);
    } finally {
      this.#library.c.free(address);
    }
  }

  /** @param {import("three").Mesh} mesh the hard ground, where it is now */
  setBase({ geometry, matrixWorld }) {
    const library = this.#library;
    const { position: vertices } = geometry.attributes;
    const indices = geometry.index?.array ?? [];
    const mesh = library.struct("dfx_ground_mesh");
    this.#borrow(12 * vertices.count + 4 * indices.length, (address) => {
      const { floats, ints } = library.heap.views;
      const indicesAt = address + 12 * vertices.count;
      for (let i = 0; i < vertices.count; i++) {
        position.fromBufferAttribute(vertices, i).toArray(floats, address / 4 + 3 * i);
      }
      ints.set(indices, indicesAt / 4);
      mesh.set("ints", "vertex_count", vertices.count).set("ints", "vertices", address);
      mesh.set("ints", "index_count", indices.length).set("ints", "indices", geometry.index ? indicesAt : 0);
      mesh.set("floats", "transform", matrixWorld.elements);
      library.check(() => library.c.dfx_field_set_mesh(this.address, mesh.address));
    });
    this.#fromStart.copy(matrixWorld).invert();
    this.#lastPlace.copy(matrixWorld);
  }

  /** @param {Matrix4} place the mesh's now; tracks move and turn with it */
  follow(place) {
    if (!place.equals(this.#lastPlace)) {
      const { doubles, floats } = this.#library.heap.views;
      matrix.multiplyMatrices(this.#lastPlace.copy(place), this.#fromStart).decompose(position, rotation, scale);
      position.toArray(doubles, this.#room / 8);
      floats.set(rotation.toArray(), this.#room / 4 + 6);
      this.#library.c.dfx_field_set_pose(this.address, this.#room, this.#room + 24);
    }
  }

  /** @param {Vector3} point */
  query(point) {
    const library = this.#library;
    const sample = this.#sample;
    library.heap.views.doubles.set([point.x, point.y, point.z], this.#room / 8);
    library.check(() => library.c.dfx_field_query_at(this.address, this.#room, sample.address));
    library.c.dfx_field_get_info(this.address, this.#info.address);
    /** @type {(kind: import("../core/heap.js").Kind, field: string) => Vector3} */
    const vector = (kind, field) => new Vector3().fromArray([0, 1, 2].map((axis) => sample.get(kind, field, axis)));
    return sample.get("ints", "covered")
      ? {
          position: vector("doubles", "position"),
          normal: vector("floats", "normal"),
          dent: sample.get("floats", "dent"),
          packing: sample.get("floats", "packing"),
          actor: sample.get("ints", "actor") >>> 0,
          age: this.#info.get("doubles", "time") - sample.get("doubles", "time"),
        }
      : undefined;
  }

  save() {
    const library = this.#library;
    library.check(() => library.c.dfx_field_save(this.address, 0, 0, this.#room));
    const size = library.heap.views.ints[this.#room / 4];
    return this.#borrow(size, (address) => {
      library.check(() => library.c.dfx_field_save(this.address, address, size, this.#room));
      return library.heap.views.bytes.slice(address, address + library.heap.views.ints[this.#room / 4]);
    });
  }

  /** @param {Uint8Array} bytes */
  load(bytes) {
    const library = this.#library;
    this.#borrow(bytes.length, (address) => {
      library.heap.views.bytes.set(bytes, address);
      library.check(() => library.c.dfx_field_load(this.address, address, bytes.length));
    });
  }

  dispose() {
    this.#library.c.dfx_field_destroy(this.address);
    this.address = 0;
  }
}

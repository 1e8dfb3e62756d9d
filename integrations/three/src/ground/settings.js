import { choice, number, readColor, readNumber, readSwitch, section } from "../core/options.js";

const CELL_SIZE = 0.02;
const TINY = 0.001;

/** @type {(field: string) => import("../core/options.js").Reader} Zero would select the preset's value. */
const share = (field) => (path, value, struct) =>
  struct.set("floats", field, Math.max(readNumber(path, value, 0, 1), TINY));

const readKeys = section({
  preset: choice("preset", ["snow", "sand", "mud"]),
  cell_size: (path, value, struct) => struct.set("doubles", "cell_size", readNumber(path, value, 0.002, 10)),
  depth(path, value, struct) {
    const cell = struct.get("doubles", "cell_size");
    return number("depth", cell / 10, cell * 500)(path, value, struct);
  },
  refill: number("refill", 0, 100),
  color: readColor,
  compaction: share("compaction"),
  repose_angle: number("repose_angle", 10, 90),
  softness: share("softness"),
  roughness: share("roughness"),
  cheap: readSwitch,
});

/**
 * Fills in a dfx_field_settings, and returns what the picture needs besides.
 * @param {import("../core/heap.js").Struct} struct
 * @param {Settings} given
 */
export function readSettings(struct, given) {
  readKeys("ground", given, struct.clear().set("doubles", "cell_size", CELL_SIZE));
  return {
    cellSize: struct.get("doubles", "cell_size"),
    shares: [0, 1, 2].map((preset) => Number(preset === struct.get("ints", "preset"))),
    color: given.color === undefined ? [0, 0, 0, 0] : [...readColor("ground.color", given.color).slice(0, 3), 1],
    isCheap: !!given.cheap,
  };
}

/**
 * Lengths are in the scene's units, which the defaults take to be metres.
 * @typedef {object} Settings
 * @property {"snow" | "sand" | "mud"} [preset]
 * @property {number} [cell_size] the finest detail that a print keeps; 0.02
 * @property {number} [depth] measured vertically, up to 500 cells; 15 cells
 * @property {number} [refill] by how much dents and rims shrink in a second
 * @property {import("../core/options.js").Colour} [color] the layer's own
 * @property {number} [compaction] the share of pressed volume that packs down instead of becoming rim
 * @property {number} [repose_angle] the steepest slope that stands, 10 to 90 degrees
 * @property {number} [softness] how rounded edges are, up to 1
 * @property {number} [roughness] how uneven they are, up to 1
 * @property {boolean} [cheap] for phones: fewer steps, coarser shadows, less detail
 */

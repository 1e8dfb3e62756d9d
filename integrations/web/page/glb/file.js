// Opens a GLB file. Every error's message is for the visitor, and follows "cannot be shown: ".
import { Logger, WebIO } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureBasisu,
  KHRTextureTransform,
} from "@gltf-transform/extensions";

import { startDecoder } from "./decoder.js";

/** @typedef {import("@gltf-transform/core").JSONDocument["json"]} Json */

const MOST_MEGABYTES = 100;
/** An accessor needs no bytes in the file, so a small file can ask for any amount of memory. */
const MOST_ELEMENTS = 20_000_000;
const MOST_UNPACKED_MEGABYTES = 400;
const MOST_NODES = 100_000;
const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureBasisu,
  KHRTextureTransform,
];

/**
 * @param {unknown} isSo
 * @param {string} otherwise
 * @returns {asserts isSo}
 */
export function demand(isSo, otherwise) {
  if (!isSo) {
    throw new Error(otherwise);
  }
}

/**
 * @param {number} count
 * @param {number} most
 * @param {string} things
 */
export function demandAtMost(count, most, things) {
  if (!(count <= most)) {
    throw new Error(`it has more than the limit of ${most.toLocaleString("en")} ${things}.`);
  }
}

/** @param {Error} error of the library's */
function explain({ message }) {
  return Promise.reject(
    new Error(
      /external/.test(message)
        ? "it refers to other files. Export it with everything embedded."
        : `it is damaged (${message}). Export it again.`,
    ),
  );
}

/**
 * meshopt's extension has two names, of which the library knows the older. The decoder reads both.
 * @param {Json} json
 * @returns {Json}
 */
function withOldNames(json) {
  const isNew = json.extensionsUsed?.includes("KHR_meshopt_compression");
  return isNew ? JSON.parse(JSON.stringify(json).replace(/"KHR(_meshopt_compression")/g, '"EXT$1')) : json;
}

/**
 * Those that the file needs, by the library's names for them.
 * @param {Json} json
 */
async function startDecoders({ extensionsUsed, bufferViews }) {
  /** @type {Record<string, unknown>} */
  const decoders = {};
  if (extensionsUsed?.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    decoders["draco3d.decoder"] = await startDecoder("draco");
  }
  if (extensionsUsed?.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const bytes = (bufferViews ?? []).reduce((sum, { extensions }) => {
      const { count = 0, byteStride = 0 } = Object(extensions?.[EXTMeshoptCompression.EXTENSION_NAME]);
      return sum + Math.abs(count * byteStride);
    }, 0);
    demandAtMost(bytes / 2 ** 20, MOST_UNPACKED_MEGABYTES, "MB once it is unpacked");
    decoders["meshopt.decoder"] = await startDecoder("meshopt");
  }
  return decoders;
}

/** @param {File} file */
export async function openGlb(file) {
  demand(file.size <= MOST_MEGABYTES * 2 ** 20, `it is larger than the limit of ${MOST_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isGlb = bytes.length >= 12 && String.fromCharCode(...bytes.subarray(0, 4)) === "glTF";
  demand(isGlb, "it is not a GLB file. Export the model as glTF Binary (.glb).");
  demand(new DataView(bytes.buffer).getUint32(8, true) <= bytes.length, "it is cut short. Export or copy it again.");
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  const packed = await io.binaryToJSON(bytes).catch(explain);
  packed.json = withOldNames(packed.json);
  const { extensionsRequired, accessors, nodes } = packed.json;
  for (const name of extensionsRequired ?? []) {
    const isKnown = EXTENSIONS.some((extension) => extension.EXTENSION_NAME === name);
    demand(isKnown, `it needs the glTF extension ${name}, which this page cannot read. Export it without.`);
  }
  demandAtMost(nodes?.length ?? 0, MOST_NODES, "nodes");
  demandAtMost(
    (accessors ?? []).reduce((sum, { count }) => sum + Math.abs(count), 0),
    MOST_ELEMENTS,
    "values",
  );
  io.registerDependencies(await startDecoders(packed.json));
  return (await io.readJSON(packed).catch(explain)).getRoot();
}

/**
 * An accessor's content, with `width` numbers for each of `count` elements. What it lacks is `filling`.
 * @param {import("@gltf-transform/core").Accessor | null} accessor
 * @param {number} count
 * @param {number} width
 */
export function numbersOf(accessor, count, width, filling = 0) {
  demand(!accessor || accessor.getCount() >= count, "it is damaged: a list of numbers is too short. Export it again.");
  const numbers = new Float32Array(count * width).fill(filling);
  /** @type {number[]} */
  const element = [];
  for (let i = 0; accessor && i < count; i++) {
    accessor.getElement(i, element);
    for (let part = 0; part < width && part < element.length; part++) {
      numbers[i * width + part] = element[part];
    }
  }
  return finite(numbers);
}

/** @param {ArrayLike<number>} numbers */
export function finite(numbers) {
  const floats = numbers instanceof Float32Array ? numbers : Float32Array.from(numbers);
  demand(floats.every(Number.isFinite), "it is damaged: some of its numbers are not finite. Export it again.");
  return floats;
}

// The pixels of a KTX2 image.

const SIGNATURE = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb];
/** Among the transcoder's formats. */
const RGBA32 = 13;

/** @param {Uint8Array} bytes */
export const isKtx2 = (bytes) => SIGNATURE.every((byte, at) => bytes[at] === byte);

/**
 * The first level that is no longer than `side`, or else the smallest. Nothing if it is damaged.
 * @param {Basis} basis
 * @param {Uint8Array} bytes
 * @param {number} side
 * @param {(pixels: number) => void} admit may throw, before there is room for that many
 */
export function transcode(basis, bytes, side, admit) {
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid()) {
      return undefined;
    }
    const sides = [file.getWidth(), file.getHeight()];
    const halvings = Math.ceil(Math.log2(Math.max(...sides, side) / side));
    const level = Math.min(halvings, file.getLevels() - 1);
    const [width, height] = sides.map((whole) => Math.max(whole >>> level, 1));
    admit(width * height);
    const pixels = new Uint8Array(4 * width * height);
    const isDone = file.startTranscoding() && file.transcodeImage(pixels, level, 0, 0, RGBA32, 0, -1, -1);
    return isDone ? new ImageData(new Uint8ClampedArray(pixels.buffer), width, height) : undefined;
  } finally {
    file.close();
    file.delete();
  }
}

/**
 * @typedef {object} Basis
 * @property {() => void} initializeBasis
 * @property {new (bytes: Uint8Array) => Record<string, (...values: (Uint8Array | number)[]) => number>} KTX2File
 */

// A material's base colour and its image, alpha and emission. The viewer's light has no use for the rest.
import { decodeImage } from "../image.js";
import { startDecoder } from "./decoder.js";
import { demand, finite } from "./file.js";
import { isKtx2, transcode } from "./ktx2.js";

/** @import { Material, Texture } from "@gltf-transform/core" */
/** @import { PBRSpecularGlossiness, Transform } from "@gltf-transform/extensions" */

/** Every WebGL 2 holds a texture of this side. */
const LONGEST_SIDE = 2048;
const MOST_MEGAPIXELS = 64;
const NEAREST = 9728;
/** These two are in the order of the enums in viewer/model/model.h. */
const ALPHA_MODES = ["OPAQUE", "MASK", "BLEND"];
const WRAP_MODES = [10497, 33071, 33648];

/**
 * @param {Material | null} material
 * @param {Texture[]} textures those in use, which it adds to
 */
export function readLook(material, textures) {
  /** @type {PBRSpecularGlossiness | null | undefined} */
  const glossy = material?.getExtension("KHR_materials_pbrSpecularGlossiness");
  const texture = glossy ? glossy.getDiffuseTexture() : material?.getBaseColorTexture();
  const use = glossy ? glossy.getDiffuseTextureInfo() : material?.getBaseColorTextureInfo();
  /** @type {Transform | null | undefined} */
  const transform = use?.getExtension("KHR_texture_transform");
  if (texture && !textures.includes(texture)) {
    textures.push(texture);
  }
  const color = glossy?.getDiffuseFactor() ?? material?.getBaseColorFactor() ?? [1, 1, 1, 1];
  // Emission that an image confines to a few spots would light the whole mesh.
  const emission = !material || material.getEmissiveTexture() ? [0, 0, 0] : material.getEmissiveFactor();
  return {
    colors: finite([...[0, 1, 2, 3].map((i) => color[i]), ...[0, 1, 2].map((i) => emission[i])]),
    alpha: Math.max(ALPHA_MODES.indexOf(material?.getAlphaMode() ?? ""), 0),
    cutoff: Number(material?.getAlphaCutoff() ?? 0),
    isTwoSided: Boolean(material?.getDoubleSided()),
    isUnlit: Boolean(material?.getExtension("KHR_materials_unlit")),
    image: texture ? textures.indexOf(texture) : -1,
    wrap: [use?.getWrapS(), use?.getWrapT()].map((mode) => Math.max(WRAP_MODES.indexOf(mode ?? 0), 0)),
    isPixelated: use?.getMagFilter() === NEAREST,
    uvSet: transform?.getTexCoord() ?? use?.getTexCoord() ?? 0,
    transform,
  };
}

/** @param {number} pixels */
function admit(pixels) {
  demand(pixels <= MOST_MEGAPIXELS * 2 ** 20, `its images have more than the limit of ${MOST_MEGAPIXELS} megapixels.`);
}

/** @param {Texture[]} textures */
export async function readImages(textures) {
  const images = [];
  let pixels = 0;
  let basis;
  for (const texture of textures) {
    const bytes = texture.getImage() ?? new Uint8Array();
    const source = isKtx2(bytes)
      ? transcode((basis ??= await startDecoder("basis")), bytes, LONGEST_SIDE, admit)
      : new Blob([bytes]);
    const image = source && (await decodeImage(source, LONGEST_SIDE));
    demand(image, `its image "${texture.getName()}" is damaged, or is not a PNG, a JPEG, a WebP or a Basis KTX2.`);
    admit((pixels += image.width * image.height));
    images.push(image);
  }
  return images;
}

// A material's base colour and its image, alpha and emission. The viewer's light has no use for the rest.
import { demand, finite } from "./file.js";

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

/** @type {WebGL2RenderingContext | null} */
let reader = null;

/**
 * A 2D canvas would lose the colour of clear pixels.
 * @param {ImageBitmap} bitmap
 */
function pixelsOf(bitmap) {
  const { width, height } = bitmap;
  reader = reader && !reader.isContextLost() ? reader : document.createElement("canvas").getContext("webgl2");
  const gl = reader;
  demand(gl, "the browser has no GPU to read its images with. Try again.");
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  const pixels = new Uint8Array(4 * width * height);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  bitmap.close();
  return { width, height, pixels };
}

/** @param {Texture} texture */
async function decode(texture) {
  /** @type {ImageBitmapOptions} */
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const whole = await createImageBitmap(new Blob([texture.getImage() ?? ""]), asStored).catch(() => undefined);
  demand(whole, `its image "${texture.getName()}" is damaged, or is not a PNG, a JPEG or a WebP.`);
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.min(side, LONGEST_SIDE));
  const fitted = await createImageBitmap(whole, { ...asStored, resizeWidth, resizeHeight, resizeQuality: "high" });
  whole.close();
  return pixelsOf(fitted);
}

/** @param {Texture[]} textures */
export async function readImages(textures) {
  const images = [];
  let pixels = 0;
  for (const texture of textures) {
    const image = await decode(texture);
    pixels += image.width * image.height;
    demand(
      pixels <= MOST_MEGAPIXELS * 2 ** 20,
      `its images have more than the limit of ${MOST_MEGAPIXELS} megapixels.`,
    );
    images.push(image);
  }
  return images;
}

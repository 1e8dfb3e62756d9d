// An image as RGBA bytes.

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
  if (!gl) {
    throw new Error("the browser has no GPU to read its images with. Try again.");
  }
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

/**
 * Nothing if the browser cannot read it.
 * @param {Blob | ImageData} source
 * @param {number} longestSide it is scaled down to that
 */
export async function decodeImage(source, longestSide) {
  /** @type {ImageBitmapOptions} */
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const whole = await createImageBitmap(source, asStored).catch(() => undefined);
  if (!whole) {
    return undefined;
  }
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.min(side, longestSide));
  const fitted = await createImageBitmap(whole, { ...asStored, resizeWidth, resizeHeight, resizeQuality: "high" });
  whole.close();
  return pixelsOf(fitted);
}

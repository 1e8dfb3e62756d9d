// GLB files as people compress them, by each format's own encoder.
import { NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { encodeToKTX2 } from "ktx2-encoder";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { PNG } from "pngjs";

await MeshoptEncoder.ready;
const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

async function rewrite(bytes, extension, change = () => {}) {
  const file = await io.readBinary(bytes);
  file.createExtension(extension).setRequired(true);
  await change(file.getRoot());
  return Buffer.from(await io.writeBinary(file));
}

export const withDraco = (bytes) => rewrite(bytes, KHRDracoMeshCompression);

export const withMeshopt = (bytes) => rewrite(bytes, EXTMeshoptCompression);

/** @param options the encoder's */
export function withKtx2(bytes, options) {
  const imageDecoder = async (png) => PNG.sync.read(Buffer.from(png));
  return rewrite(bytes, KHRTextureBasisu, async (root) => {
    const [texture] = root.listTextures();
    texture
      .setImage(await encodeToKTX2(texture.getImage(), { ...options, imageDecoder, enableDebug: false }))
      .setMimeType("image/ktx2");
  });
}

// GLB files for the tests, made in code.
import { Document, NodeIO } from "@gltf-transform/core";
import { KHRMaterialsUnlit } from "@gltf-transform/extensions";
import { PNG } from "pngjs";

export const MAGENTA = [255, 0, 255];
export const GREEN = [0, 255, 0];

/** Its pixels are clear, which an opaque material ignores. */
function magentaImage() {
  const image = new PNG({ width: 2, height: 2 });
  image.data.fill(Buffer.from([...MAGENTA, 0]));
  return PNG.sync.write(image);
}

/** A PNG whose top quarter is magenta, and the rest green. */
export function bandedImage(width, height) {
  const image = new PNG({ width, height });
  image.data.fill(Buffer.from([...GREEN, 255])).fill(Buffer.from([...MAGENTA, 255]), 0, width * height);
  return PNG.sync.write(image);
}

/**
 * An unlit magenta pyramid, as wide as it is high, with its base `lift` above the origin. With `clip`, a joint at its
 * tip moves down to a quarter of the height during the first twentieth of a second, and stays there.
 */
export async function pyramid({ size = 1, lift = 0, clip, spoil = () => {} } = {}) {
  const file = new Document();
  const buffer = file.createBuffer();
  const list = (type, array) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const corners = [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 2, 0];
  const material = file
    .createMaterial()
    .setDoubleSided(true)
    .setBaseColorTexture(file.createTexture("skin").setImage(magentaImage()).setMimeType("image/png"))
    .setExtension("KHR_materials_unlit", file.createExtension(KHRMaterialsUnlit).createUnlit());
  const positions = Float32Array.from(corners, (value, at) => (value * size) / 2 + (at % 3 === 1 ? lift : 0));
  const primitive = file
    .createPrimitive()
    .setAttribute("POSITION", list("VEC3", positions))
    .setIndices(list("SCALAR", Uint16Array.of(0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0)))
    .setMaterial(material);
  const body = file.createNode().setMesh(file.createMesh().addPrimitive(primitive));
  const [base, tip] = [file.createNode(), file.createNode()];
  file.createScene().addChild(body).addChild(base.addChild(tip));
  if (clip) {
    const joints = new Uint8Array(20).fill(1, 16, 17);
    const weights = new Float32Array(20).map((_, at) => Number(at % 4 === 0));
    primitive.setAttribute("JOINTS_0", list("VEC4", joints)).setAttribute("WEIGHTS_0", list("VEC4", weights));
    body.setSkin(file.createSkin().addJoint(base).addJoint(tip));
    const sampler = file
      .createAnimationSampler()
      .setInput(list("SCALAR", Float32Array.of(0, 0.05, 100)))
      .setOutput(list("VEC3", Float32Array.of(0, 0, 0, 0, -0.75 * size, 0, 0, -0.75 * size, 0)));
    const channel = file.createAnimationChannel().setTargetNode(tip).setTargetPath("translation").setSampler(sampler);
    file.createAnimation(clip).addSampler(sampler).addChannel(channel);
  }
  spoil({ primitive, material, body, list });
  return Buffer.from(await new NodeIO().registerExtensions([KHRMaterialsUnlit]).writeBinary(file));
}

/** The same file, after `change` has had its JSON. */
export function withJson(bytes, change) {
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, end));
  change(json);
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const changed = Buffer.concat([bytes.subarray(0, 20), padded, bytes.subarray(end)]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(padded.length, 12);
  return changed;
}

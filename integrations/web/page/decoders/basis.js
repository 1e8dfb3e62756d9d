// Basis Universal's transcoder of KTX2 images, as a script of its own.
import create from "basis_transcoder";
import wasmBinary from "three/addons/libs/basis/basis_transcoder.wasm";

export async function start() {
  const basis = await create({ wasmBinary });
  basis.initializeBasis();
  return basis;
}

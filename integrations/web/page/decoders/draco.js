// Draco's decoder of meshes, as a script of its own.
import wasmBinary from "draco3dgltf/draco_decoder_gltf.wasm";
import create from "draco3dgltf/draco_decoder_gltf_nodejs.js";

export const start = () => create({ wasmBinary });

// These come with no types.
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "draco3dgltf/*.js" {
  export default function create(options: { wasmBinary: Uint8Array }): Promise<unknown>;
}

declare module "basis_transcoder" {
  export default function create(options: { wasmBinary: Uint8Array }): Promise<import("../glb/ktx2.js").Basis>;
}

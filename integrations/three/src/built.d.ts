// What tools/embed.js writes for each effect.
declare module "built/*" {
  /** Base64 of the gzipped module. */
  export const wasm: string;
  /** GLSL by file name, with its #include lines. */
  export const glsl: Record<string, string>;
}

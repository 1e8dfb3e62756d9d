// What tools/embed.js writes for each effect.
declare module "built/*" {
  const built: import("./core/library.js").Built;
  export default built;
}

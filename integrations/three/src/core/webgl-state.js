// The OpenGL calls that change state which three.js remembers. They go through its cache, which so stays true.
import {
  AddEquation,
  Color,
  CustomBlending,
  MaxEquation,
  NoBlending,
  SrcColorFactor,
  Vector4,
  ZeroFactor,
} from "three";

/** three's depth modes, in OpenGL's order. With reversed depth three mirrors them, so they are mirrored beforehand. */
const DEPTH_MODES = [0, 2, 4, 3, 6, 7, 5, 1];
const MIRRORED_DEPTH_MODES = [0, 6, 4, 5, 2, 7, 3, 1];

/**
 * @param {import("three").WebGLRenderer} renderer its `state` is replaced when a lost context comes back
 * @param {WebGL2RenderingContext} gl
 * @param {import("./webgl.js").Names} names
 */
export function stateCalls(renderer, gl, names) {
  const box = new Vector4();
  const black = new Color(0);
  /** @type {{on: boolean, equation: number, factors: number[]}} */
  const blend = { on: false, equation: AddEquation, factors: [] };
  /** @type {import("./webgl.js").Calls} */
  const calls = {
    Enable: (name) => (name === gl.BLEND ? (blend.on = true) : renderer.state.enable(name)),
    Disable: (name) => (name === gl.BLEND ? (blend.on = false) : renderer.state.disable(name)),
    BlendEquationSeparate: (equation) => (blend.equation = equation === gl.MAX ? MaxEquation : AddEquation),
    BlendFuncSeparate: (...factors) =>
      (blend.factors = factors.map(
        (factor) => factor + (factor > gl.ONE ? SrcColorFactor - gl.SRC_COLOR : ZeroFactor),
      )),
    ColorMask: (red) => renderer.state.buffers.color.setMask(!!red),
    DepthMask: (on) => renderer.state.buffers.depth.setMask(!!on),
    DepthFunc(test) {
      const { depth } = renderer.state.buffers;
      const mode = (depth.getReversed() ? MIRRORED_DEPTH_MODES : DEPTH_MODES)[test - gl.NEVER];
      depth.setFunc(/** @type {import("three").DepthModes} */ (mode));
    },
    StencilFuncSeparate: (_, test, value, mask) => renderer.state.buffers.stencil.setFunc(test, value, mask),
    StencilOpSeparate: (_, fail, behind, pass) => renderer.state.buffers.stencil.setOp(fail, behind, pass),
    StencilMaskSeparate: (_, mask) => renderer.state.buffers.stencil.setMask(mask),
    Viewport: (x, y, width, height) => renderer.state.viewport(box.set(x, y, width, height)),
    Scissor: (x, y, width, height) => renderer.state.scissor(box.set(x, y, width, height)),
    // The rows that the library reads are whole words, and a game's own reads count on the alignment.
    PixelStorei: (name, value) => name === gl.PACK_ALIGNMENT || renderer.state.pixelStorei(name, value),
    UseProgram: (name) => renderer.state.useProgram(names.get(name)),
    ActiveTexture: (unit) => renderer.state.activeTexture(unit),
    BindTexture(target, name) {
      renderer.state.bindTexture(target, names.get(name));
      // For nothing, three binds a texture of its own, which an integer sampler may not read.
      if (!name) {
        renderer.state.unbindTexture();
      }
    },
  };

  // three sets the switch, the equation and the factors in one call.
  function applyBlending() {
    const [source, destination, sourceAlpha, destinationAlpha] = blend.factors;
    const { equation } = blend;
    const set = /** @type {(...values: unknown[]) => void} */ (renderer.state.setBlending);
    set(
      blend.on ? CustomBlending : NoBlending,
      equation,
      source,
      destination,
      equation,
      sourceAlpha,
      destinationAlpha,
      black,
      0,
    );
  }
  return { calls, applyBlending };
}

// The cut as a step in any material's shader.
import { GLSL3 } from "three";

import { outputOf, wrapMain } from "../core/glsl.js";
import { insert } from "../core/patch.js";

/** From gl_Position, so that it follows whatever moves the vertices. */
const VERTEX_MAIN = `uniform highp mat4 dfx_clip_to_eye;
uniform highp vec3 dfx_eye;
out highp vec3 dfx_position;
void main() {
dfx_place_uncut();
dfx_position = dfx_eye + (dfx_clip_to_eye * gl_Position).xyz;
}`;

/** `dfx_cut_mode.x`: alpha shows, so a soft edge need not be dithered. `y`: the output is a colour. */
const HEAD = `uniform vec2 dfx_cut_mode;
in highp vec3 dfx_position;
#if defined(DOUBLE_SIDED) || defined(FLIP_SIDED)
#define DFX_IS_CAP false
#else
#define DFX_IS_CAP !gl_FrontFacing
#endif
vec4 dfx_cut_material(vec4 color) {
vec4 cut = vec4(color.rgb, 1.0);
if (DFX_IS_CAP) cut = dfx_cut_solid(cut, dfx_position); else cut = dfx_cut(cut, dfx_position);
if (dfx_cut_mode.x == 0.0) {
if (cut.a < fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)))) discard;
cut.a = 1.0;
}
return dfx_cut_mode.y == 0.0 ? color : vec4(cut.rgb, color.a * cut.a);
}
`;

/** Most back faces are far from any hole, and go before they are lit. */
const DROP_FAR_CAPS = "if (DFX_IS_CAP) dfx_cut_solid(vec4(1.0), dfx_position);";

/** A polygon offset does nothing to a depth that the shader writes. */
const LIFT_CAP = `#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
if (DFX_IS_CAP) gl_FragDepth -= 1e-5;
#endif`;

/** Why `canPatch` says no. */
export const NEEDS_GLSL3 = "a RawShaderMaterial can be cut only with glslVersion: THREE.GLSL3.";

/** @param {import("three").Material} material */
export const canPatch = (material) => !("isRawShaderMaterial" in material) || Object(material).glslVersion === GLSL3;

/**
 * What three puts before every shader but a raw one.
 * @param {import("three").WebGLProgramParametersWithUniforms} shader
 */
const rawHead = ({ doubleSided, flipSided }) =>
  `precision highp float;\nprecision highp int;\n${doubleSided || flipSided ? "#undef DOUBLE_SIDED\n#define DOUBLE_SIDED\n" : ""}`;

/**
 * @param {import("three").WebGLProgramParametersWithUniforms} shader
 * @param {string} include the text of depthfx/cutout.glsl
 */
export function addCut(shader, include) {
  if (shader.fragmentShader.includes(HEAD)) {
    return;
  }
  const output = outputOf(shader);
  const cut = `${output} = dfx_cut_material(${output});`;
  let text = shader.fragmentShader;
  const isRaw = shader.isRawShaderMaterial;
  const [hasFog, hasLogDepth] = ["fog", "logdepthbuf"].map(
    (name) => !isRaw && text.includes(`#include <${name}_fragment>`),
  );
  text = hasFog ? insert(text, "fog_fragment", cut, true) : text;
  text = hasLogDepth ? insert(text, "logdepthbuf_fragment", LIFT_CAP) : text;
  const main = `void main() { ${DROP_FAR_CAPS} dfx_shade_uncut(); ${hasFog ? "" : cut} }`;
  // Nothing may come before the #extension lines of a raw shader.
  shader.fragmentShader = isRaw
    ? wrapMain(text, "dfx_shade_uncut", rawHead(shader) + include + HEAD + main)
    : include + HEAD + wrapMain(text, "dfx_shade_uncut", main);
  shader.vertexShader = wrapMain(shader.vertexShader, "dfx_place_uncut", VERTEX_MAIN);
}

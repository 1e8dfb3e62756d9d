// Overlap as a step between a material's colour and its light.
import { forEachLight, insert } from "../core/patch.js";

const TINT = `vec3 dfx_normal = (vec4(normal, 0.0) * viewMatrix).xyz;
diffuseColor = dfx_overlap(diffuseColor * dfx_tint, dfx_normal);
IncidentLight dfx_sun = IncidentLight(vec3(0.0), normal, true);
#if DFX_OVERLAP_LOOK == DFX_LOOK_WATER
normal = dfx_normal.y < -0.5 ? -normal : normal;
#endif`;

/** The brightest light at each pixel glints. */
const FIND_SUN = "if (dot(directLight.color - dfx_sun.color, vec3(1.0)) > 0.0) dfx_sun = directLight;";

const SHINE = `diffuseColor = dfx_overlap_shine(vec4(outgoingLight, diffuseColor.a), dfx_normal,
  (vec4(dfx_sun.direction, 0.0) * viewMatrix).xyz, dfx_sun.color * RECIPROCAL_PI,
  (irradiance + iblIrradiance) * RECIPROCAL_PI);
outgoingLight = diffuseColor.rgb;`;

/**
 * @param {string} shader a fragment shader of three's
 * @param {string} include the text of depthfx/overlap.glsl
 * @param {{look: number, isUnlit: boolean}} settings
 */
export function addOverlap(shader, include, { look, isUnlit }) {
  const head = `#define DFX_OVERLAP_LOOK ${look}\n${include}uniform vec4 dfx_tint;\n`;
  if (!shader.includes("<lights_pars_begin>")) {
    return head + insert(shader, "alphatest_fragment", "diffuseColor = dfx_overlap(diffuseColor * dfx_tint);");
  }
  const tinted = forEachLight(insert(shader, "normal_fragment_maps", TINT), FIND_SUN);
  return head + insert(tinted, "opaque_fragment", isUnlit ? "outgoingLight = diffuseColor.rgb;" : SHINE, true);
}

// The layer on a MeshStandardMaterial: its mesh is raised, and three lights the dented surface that each pixel sees.
import { paste } from "../core/glsl.js";
import { forEachLight, insert } from "../core/patch.js";

const RAISE = `vec3 dfx_hard = (modelMatrix * vec4(transformed, 1.0)).xyz;
dfx_raised = dfx_ground_raise(dfx_hard);
transformed += inverse(mat3(modelMatrix)) * (dfx_raised.xyz - dfx_hard);`;

const DECLARATIONS = `varying vec4 dfx_raised;
uniform mat4 dfx_projection;
uniform vec4 dfx_color;
uniform vec3 dfx_shares;
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
`;

const TRACE = `#if NUM_SUN_LIGHTS > 0
vec3 dfx_sun = sunLights[0].direction;
#elif NUM_DIR_LIGHTS > 0
vec3 dfx_sun = directionalLights[0].direction;
#else
vec3 dfx_sun = nonPerturbedNormal;
#endif
vec3 dfx_to_sun = dfx_sun * mat3(viewMatrix);
vec3 dfx_to_eye = (isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition)) * mat3(viewMatrix);
dfx_ground_point dfx_point = dfx_ground_trace(dfx_raised, nonPerturbedNormal * mat3(viewMatrix), dfx_to_eye);
vec3 dfx_loose = mix(dfx_ground_natural_color(dfx_shares), dfx_color.rgb, dfx_color.a);
dfx_ground_material dfx_layer = dfx_ground_material_at(dfx_point, dfx_loose, dfx_to_eye, dfx_to_sun);
dfx_layer = dfx_ground_uncover(dfx_layer, dfx_point, diffuseColor.rgb);
vec4 dfx_shadow_shift = vec4(dfx_ground_shadow_position(dfx_point, dfx_to_sun) - dfx_raised.xyz, 0.0);
diffuseColor.rgb = dfx_layer.albedo;
normal = normalize(mix(normal, mat3(viewMatrix) * dfx_layer.normal, dfx_point.cover));
roughnessFactor = mix(roughnessFactor, dfx_layer.roughness, dfx_point.cover);
metalnessFactor *= 1.0 - dfx_point.cover;
vec4 dfx_clip = dfx_projection * vec4(mat3(viewMatrix) * (dfx_point.position - dfx_raised.xyz) - vViewPosition, 1.0);
#ifdef USE_REVERSED_DEPTH_BUFFER
gl_FragDepth = dfx_clip.z / dfx_clip.w;
#else
gl_FragDepth = 0.5 * dfx_clip.z / dfx_clip.w + 0.5;
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
if (!isOrthographic) gl_FragDepth = log2(1.0 + dfx_clip.w) * logDepthBufFC * 0.5;
#endif`;

/** The first sun alone is shaded by the walls of dents, and makes the layer glow and glitter. */
const SUNLIGHT = `if (directLight.direction == dfx_sun) {
reflectedLight.directDiffuse += directLight.color * RECIPROCAL_PI * (dfx_layer.glow + dfx_layer.glitter);
directLight.color *= dfx_layer.shadow;
}`;

const OCCLUDE = `reflectedLight.indirectDiffuse *= dfx_layer.occlusion;
reflectedLight.indirectSpecular *= dfx_layer.occlusion;`;

const SHADOW_PLACE = "vDirectionalShadowCoord[ i ]";

/**
 * @param {{vertexShader: string, fragmentShader: string}} shader
 * @param {Record<string, string>} glsl
 * @param {boolean} isCheap
 */
export function addLayer(shader, glsl, isCheap) {
  const vertex = insert(shader.vertexShader, "project_vertex", RAISE, true);
  shader.vertexShader = `${paste(glsl, "depthfx/ground_vertex.glsl")}varying vec4 dfx_raised;\n${vertex}`;
  const traced = insert(insert(shader.fragmentShader, "normal_fragment_maps", TRACE), "aomap_fragment", OCCLUDE);
  const lit = forEachLight(traced, SUNLIGHT).replace(
    SHADOW_PLACE,
    `${SHADOW_PLACE} + directionalShadowMatrix[ i ] * dfx_shadow_shift`,
  );
  const head = `${isCheap ? "#define DFX_GROUND_CHEAP\n" : ""}${paste(glsl, "depthfx/ground.glsl")}`;
  shader.fragmentShader = head + DECLARATIONS + lit;
}

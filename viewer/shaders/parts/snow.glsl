// A layer of snow, sand or mud, over the object that it lies on. Its dents are the library's parallax, and it writes
// their depth. With RIMS it shows only the rims that stand out over a crest.
#include "parts/view.glsl"

#include "depthfx/ground_vertex.glsl"

#ifdef VERTEX_STAGE
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float vertex_is_top;
uniform vec3 layer_origin;
uniform mat4 layer_turn;
out vec4 layer_position;
centroid out vec3 layer_normal;

void main() {
    vec3 hard = layer_origin + (layer_turn * vec4(vertex_position, 1.0)).xyz;
#ifdef RIMS
    layer_position = dfx_ground_raise_rims(hard);
#else
    layer_position = vertex_is_top > 0.0 ? dfx_ground_raise(hard) : vec4(hard, 0.0);
#endif
    layer_normal = mat3(layer_turn) * vertex_normal;
    gl_Position = view_projection * vec4(layer_position.xyz, 1.0);
}
#else
#include "depthfx/ground.glsl"

#include "parts/light.glsl"
uniform vec3 layer_color;
uniform bool zero_to_one;
uniform bool multisampled;
in vec4 layer_position;
centroid in vec3 layer_normal;
out vec4 pixel;

float stored_depth(vec3 position) {
    vec4 clip = view_projection * vec4(position, 1.0);
#ifdef LOG_DEPTH
    return log2(1.0 + max(clip.w, 0.0)) * log_depth_scale;
#else
    return zero_to_one ? clip.z / clip.w : clip.z / clip.w * 0.5 + 0.5;
#endif
}

void main() {
    vec3 normal = normalize(layer_normal);
    vec3 to_eye = towards_eye(layer_position.xyz);
    // With MSAA the object beneath has a depth for each sample, and the layer one for the whole pixel.
    float nearer = multisampled ? 0.5 * fwidth(dot(layer_position.xyz, view_forward)) : 0.0;
#ifdef RIMS
    dfx_ground_point point = dfx_ground_trace_rims(layer_position, normal, to_eye);
#else
    dfx_ground_point point = dfx_ground_trace(layer_position, normal, to_eye);
#endif
    dfx_ground_material surface = dfx_ground_material_at(point, layer_color, to_eye, sun_direction);
    vec3 sky = 0.85 * ambient_color.rgb;
    // A high sun would push white snow so far up the tone curve that no relief was left.
    float level_light = layer_color.g * (sky.g + 1.5 * max(sun_direction.y, 0.0) * sun_color.g);
    float exposure = min(1.0, 0.97 / max(level_light, 0.01));
    vec3 sun = 1.5 * sunlit(point.position, normal) * sun_color.rgb;
    vec3 light = exposure * dfx_ground_shade(surface, to_eye, sun_direction, sun, sky);
    // The object beneath is already drawn, but knows nothing of the walls that shade it.
    float beneath = (1.0 - point.cover) * mix(1.0, point.occlusion * (0.55 + 0.6 * surface.shadow), point.disturbed);
    pixel = vec4(add_haze(tone_curve(light), point.position) * point.cover, 1.0 - beneath);
    // The floor of a full print lies on that object, and must win against it.
    float bare = max(point.dent, 1.0 - point.cover);
    float lift = min(max(bare, 0.0), 0.002 + 1e-4 * length(point.position));
    vec3 shown = point.position + vec3(0.0, lift, 0.0) + to_eye * min(nearer, 0.2 * length(point.position));
    // Far off, a thin layer is less than a step of the depth buffer from that object.
    float depth = stored_depth(shown);
    gl_FragDepth = depth + sign(stored_depth(shown + to_eye * (0.1 * length(shown))) - depth) * 4e-7;
}
#endif

// A layer of snow, sand or mud. Its dents are the library's parallax, and it writes their depth.
#include "parts/view.glsl"

#ifdef VERTEX_STAGE
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
uniform vec3 layer_origin;
out vec3 layer_position;
centroid out vec3 layer_normal;

void main() {
    layer_position = layer_origin + vertex_position;
    layer_normal = vertex_normal;
    gl_Position = view_projection * vec4(layer_position, 1.0);
}
#else
#include "depthfx/ground.glsl"

#include "parts/light.glsl"
uniform vec3 layer_color;
uniform bool zero_to_one;
uniform bool multisampled;
in vec3 layer_position;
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
    vec3 to_eye = towards_eye(layer_position);
    dfx_ground_point point = dfx_ground_parallax(layer_position, normal, to_eye);
    vec3 sky = 0.85 * ambient_color.rgb;
    // A high sun would push white snow so far up the tone curve that no relief was left.
    float level_light = layer_color.g * (sky.g + 1.5 * max(sun_direction.y, 0.0) * sun_color.g);
    float exposure = min(1.0, 0.97 / max(level_light, 0.01));
    vec3 sun = 1.5 * sunlit(point.position, normal) * sun_color.rgb;
    vec3 light = exposure * dfx_ground_light(point, layer_color, to_eye, sun_direction, sun, sky);
    pixel = vec4(add_haze(tone_curve(light), point.position), 1.0);
    // The floor of a full print lies on the object under the layer, and must win against it.
    float lift = min(max(point.dent, 0.0), 0.002 + 1e-4 * length(point.position));
    // With MSAA that object has a depth for each sample, and this one for the whole pixel.
    float nearer = multisampled ? 0.5 * fwidth(dot(layer_position, view_forward)) : 0.0;
    gl_FragDepth =
        stored_depth(point.position + vec3(0.0, lift, 0.0) + to_eye * min(nearer, 0.2 * length(point.position)));
}
#endif

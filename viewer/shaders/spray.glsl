// Crumbs and powder in flight, as discs that face the eye.
#include "parts/view.glsl"

#ifdef VERTEX_STAGE
layout(location = 0) in vec4 grain_ball; // its centre and radius
layout(location = 1) in vec2 grain_look; // its opacity and softness
uniform float pixel_size;                // a metre from the eye
out vec3 spray_position;
out vec4 spray_disc; // the place on it, its opacity and its softness

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec3 right = normalize(vec3(view_projection[0].x, view_projection[1].x, view_projection[2].x));
    // What is smaller than a pixel would twinkle, so it grows and fades instead.
    float radius = max(grain_ball.w, 1.2 * pixel_size * (view_projection * vec4(grain_ball.xyz, 1.0)).w);
    spray_position = grain_ball.xyz + radius * (corner.x * right + corner.y * cross(right, view_forward));
    spray_disc = vec4(corner, grain_look.x * grain_ball.w / radius, grain_look.y);
    gl_Position = view_projection * vec4(spray_position, 1.0);
}
#else
#include "parts/light.glsl"
uniform vec3 spray_color;
in vec3 spray_position;
in vec4 spray_disc;
out vec4 pixel;

void main() {
    float away = length(spray_disc.xy);
    float opacity = spray_disc.z * (1.0 - smoothstep(0.6 * (1.0 - spray_disc.w), 1.0, away));
    // A crumb is darker underneath, which shows it against the layer that it came from.
    float shade = mix(0.6 + 0.5 * spray_disc.y, 0.8, spray_disc.w);
    vec3 light = 0.85 * ambient_color.rgb + shade * sunlit(spray_position, vec3(0.0, 1.0, 0.0)) * sun_color.rgb;
    pixel = vec4(add_haze(tone_curve(spray_color * light), spray_position), 1.0) * opacity;
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + 1.0 / gl_FragCoord.w) * log_depth_scale;
#endif
}
#endif

// The background shading into the sky, with drifting clouds.
#include "parts/screen.glsl"

#ifndef VERTEX_STAGE
#include "parts/view.glsl"

#include "parts/light.glsl"
out vec4 pixel;

float corner_value(ivec2 corner) {
    uvec2 mixed = uvec2(corner + 65536) * uvec2(1597334673u, 3812015801u);
    return float(((mixed.x ^ mixed.y) * 1597334673u) >> 8) / 16777216.0;
}

float noise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 part = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(corner_value(cell), corner_value(cell + ivec2(1, 0)), part.x),
               mix(corner_value(cell + ivec2(0, 1)), corner_value(cell + ivec2(1, 1)), part.x), part.y);
}

void main() {
    // The rows of view_projection that give x and y are the camera's right and up, over the tangents of its view.
    mat3 rows = transpose(mat3(view_projection));
    vec3 aside =
        screen_position.x * rows[0] / dot(rows[0], rows[0]) + screen_position.y * rows[1] / dot(rows[1], rows[1]);
    vec3 ray = normalize(view_forward + (1.0 - orthographic) * aside);
    float height = max(ray.y, 0.0);
    vec3 color = mix(background_color.rgb, sky_color.rgb, 1.0 - exp(-7.0 * height));
    vec2 place = 1.6 * ray.xz / (height + 0.18) + vec2(0.02 * time, 3.0);
    float cloud =
        0.54 * noise(place) + 0.26 * noise(2.3 * place) + 0.13 * noise(5.1 * place) + 0.07 * noise(12.7 * place);
    vec3 cloud_color = tone_curve(0.8 * sun_color.rgb + ambient_color.rgb);
    pixel = vec4(mix(color, cloud_color, 0.85 * smoothstep(0.54, 0.72, cloud) * smoothstep(0.0, 0.08, height)), 1.0);
}
#endif

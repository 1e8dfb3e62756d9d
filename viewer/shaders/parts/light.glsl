// Sun, sky, shadow and haze, for fragment stages. Include view.glsl or mesh.glsl first.
layout(std140) uniform Light {
    mat4 shadow_transform;
    vec3 sun_direction;
    float shadow_texel; // in metres
    vec4 sun_color;
    vec4 ambient_color;
    vec4 background_color;
    vec4 sky_color;
    float haze_density;
};

uniform highp sampler2DShadow shadow_map;

// 0 in shadow to 1 in the sun. Shadows fade out towards the map's edge.
float sunlit(vec3 position, vec3 normal) {
    vec3 place = (shadow_transform * vec4(position + 2.0 * shadow_texel * normal, 1.0)).xyz;
    vec3 center = 0.5 * place + 0.5;
    vec2 spacing = 1.2 / vec2(textureSize(shadow_map, 0));
    float light = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            light += textureLod(shadow_map, center + vec3(vec2(x, y) * spacing, 0.0), 0.0);
        }
    }
    vec3 edge = smoothstep(0.9, 1.0, abs(place));
    return mix(light / 9.0, 1.0, max(edge.x, max(edge.y, edge.z)));
}

// Leaves dark and middle tones alone, and rolls bright ones off towards white.
vec3 tone_curve(vec3 light) {
    vec3 excess = max(light - 0.6, 0.0);
    return min(light, 0.6) + 0.4 * (1.0 - exp(-excess / 0.4));
}

vec3 add_haze(vec3 color, vec3 position) {
    float thickness = length(position) * haze_density;
    return mix(background_color.rgb, color, exp2(-thickness * thickness));
}

// The light that falls on a surface. `thin` is 1 for leaves, which the sun shines through.
vec3 light_at(vec3 position, vec3 normal, float thin) {
    float facing = dot(normal, sun_direction);
    float direct = mix(max(facing, 0.0), 0.55 + 0.45 * facing, thin);
    float shadow = mix(sunlit(position, normal), 1.0, 0.3 * thin);
    vec3 bounce = 0.3 * ambient_color.rgb + vec3(0.15, 0.14, 0.09) * sun_color.rgb;
    vec3 ambient = mix(bounce, 0.85 * ambient_color.rgb, 0.5 + 0.5 * normal.y);
    float rim = 1.0 - clamp(dot(normal, towards_eye(position)), 0.0, 1.0);
    return ambient * (1.0 + 0.35 * rim * rim * rim) + 1.15 * direct * shadow * sun_color.rgb;
}

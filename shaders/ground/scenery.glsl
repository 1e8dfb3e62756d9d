// The game's fog and shadow map, as src/ground/scenery.h lays them out.
uniform vec4 u_scenery[27];
uniform sampler2D u_shadow_map;

#define FOG_COLOR u_scenery[0].rgb
#define FOG_MODE int(u_scenery[0].w)
#define FOG_START u_scenery[1].x
#define FOG_RATE u_scenery[1].y
#define CASCADE_COUNT int(u_scenery[1].z)
#define SHADOW_BIAS u_scenery[1].w
#define FOG_EYE u_scenery[2].xyz

vec3 add_fog(vec3 light, vec3 position) {
    float thickness = max(distance(position, FOG_EYE) - FOG_START, 0.0) * FOG_RATE;
    float clear = FOG_MODE == 1 ? max(1.0 - thickness, 0.0) : exp(-thickness * (FOG_MODE == 3 ? thickness : 1.0));
    return mix(FOG_COLOR, light, clear);
}

// Three by three texels under a quadratic spline, so that an edge neither steps nor crawls.
float share_lit(vec2 texel, float depth, float to_sun) {
    vec2 off = fract(texel) - 0.5;
    vec3 across = vec3(0.5 * (0.5 - off.x) * (0.5 - off.x), 0.75 - off.x * off.x, 0.5 * (0.5 + off.x) * (0.5 + off.x));
    vec3 along = vec3(0.5 * (0.5 - off.y) * (0.5 - off.y), 0.75 - off.y * off.y, 0.5 * (0.5 + off.y) * (0.5 + off.y));
    float lit = 0.0;
    for (int row = 0; row < 3; row++) {
        ivec2 first = ivec2(texel) + ivec2(-1, row - 1);
        vec3 stored = vec3(texelFetch(u_shadow_map, first, 0).r, texelFetch(u_shadow_map, first + ivec2(1, 0), 0).r,
                           texelFetch(u_shadow_map, first + ivec2(2, 0), 0).r);
        lit += along[row] * dot(across, step(-2.0 / 65535.0, (depth - stored) * to_sun));
    }
    return lit;
}

// `normal` is that of the surface that the map holds. Each cascade fades into the next, and the last into sunlight.
float sunlit(vec3 position, vec3 normal, vec3 to_sun) {
    vec2 map_size = vec2(textureSize(u_shadow_map, 0));
    // In texels: this far off the surface, it hides none of the nine.
    vec3 lift = normal * (2.2 * length(cross(normal, to_sun))) + 0.5 * to_sun;
    float lit = 0.0;
    float left = 1.0;
    for (int i = 0; i < CASCADE_COUNT && left > 0.0; i++) {
        int first = 3 + 6 * i;
        mat4 rows = mat4(u_scenery[first], u_scenery[first + 1], u_scenery[first + 2], u_scenery[first + 3]);
        vec4 area = u_scenery[first + 4] * map_size.xyxy;
        float texel_size =
            dot(rows[3], vec4(position, 1.0)) / min(length(rows[0].xyz) * area.z, length(rows[1].xyz) * area.w);
        vec4 place = vec4(position + lift * texel_size + normal * SHADOW_BIAS, 1.0) * rows;
        place.xyz /= place.w;
        vec2 inside = 0.5 - abs(place.xy - 0.5) - 2.0 / area.zw;
        float weight = left * smoothstep(0.0, 0.04, min(inside.x, inside.y));
        if (weight > 0.0 && place.w > 0.0 && abs(place.z - 0.5) <= 0.5) {
            lit += weight * share_lit(area.xy + place.xy * area.zw, place.z, u_scenery[first + 5].x);
            left -= weight;
        }
    }
    return lit + left;
}

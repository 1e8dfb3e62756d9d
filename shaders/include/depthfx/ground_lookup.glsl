// Private, and free to change: games include depthfx/ground.glsl.
//
// Reads the cache of src/ground/cache.h. Lengths are in cells, and a place is a cell's X and Z from a nearby anchor.
//
// Whoever includes these files first defines the three functions that reach the GPU's objects:
//     vec4 dfx_ground_constant(int index)
//     vec4 dfx_ground_table(ivec2 texel)       unfiltered
//     vec4 dfx_ground_atlas(vec2 position)     bilinear; the position is in texels

const int DFX_GROUND_LEVELS = 6;

float dfx_ground_cell_size() {
    return 1.0 / dfx_ground_constant(0).z;
}

vec2 dfx_ground_place(vec3 position) {
    return position.xz * dfx_ground_constant(0).z + dfx_ground_constant(0).xy;
}

// The level of detail for something `width` cells wide. Far from the centre, only coarse levels are kept.
float dfx_ground_detail(vec2 place, float width) {
    vec2 away = abs(place - dfx_ground_constant(1).xy);
    float farness = max(away.x, away.y) / dfx_ground_constant(1).z;
    if (farness < 0.84 && width <= 1.0) {
        return 0.0;
    }
    float kept = log2(max(farness, 0.5)) + 1.0;
    return max(log2(max(width, 1.0)), floor(kept) + smoothstep(0.75, 1.0, fract(kept)));
}

// A page's slot, the snow that has fallen since its upload, and the highest rim and the most of anything that is left
// within a page of it. `texel` is a place over the level's texel size.
vec4 dfx_ground_page(vec2 texel, int level) {
    ivec2 anchor = ivec2(dfx_ground_constant(2).xy) * (32 >> level);
    ivec2 page = (ivec2(floor(texel / 32.0)) + anchor + ivec2(32)) & ivec2(63);
    vec4 entry = dfx_ground_table(page + ivec2(0, level * 64));
    float now = dfx_ground_constant(1).w;
    return vec4(entry.x, now - entry.y, max(entry.z - now, 0.0) * dfx_ground_constant(0).w, entry.w - now);
}

vec2 dfx_ground_in_atlas(float slot, vec2 texel) {
    float row = floor(slot / 32.0);
    return vec2(slot - row * 32.0, row) * 34.0 + 1.0 + fract(texel / 32.0) * 32.0;
}

// Dent, rim and packing, after `fallen` steps of snow.
vec3 dfx_ground_texel(vec2 in_atlas, float fallen) {
    vec4 stored = dfx_ground_atlas(in_atlas);
    vec3 left = max(stored.wyz - fallen, vec3(0.0));
    float step_height = dfx_ground_constant(0).w;
    return left * vec3(step_height * stored.x / max(stored.w, 0.001), step_height, 1.0 / 255.0);
}

float dfx_ground_height_in(vec4 page, vec2 texel) {
    if (page.x == 0.0) {
        return 0.0;
    }
    vec3 value = dfx_ground_texel(dfx_ground_in_atlas(page.x, texel), page.y);
    return value.y - value.x;
}

float dfx_ground_height(vec2 place, int level) {
    vec2 texel = place / float(1 << level);
    return dfx_ground_height_in(dfx_ground_page(texel, level), texel);
}

// How far the surface lies above its untouched level, in world units, for vertices `spacing` apart.
float dfx_ground_offset(vec3 position, float spacing) {
    vec2 place = dfx_ground_place(position);
    float detail = dfx_ground_detail(place, spacing * dfx_ground_constant(0).z);
    int level = int(detail);
    float height = level < DFX_GROUND_LEVELS ? dfx_ground_height(place, level) : 0.0;
    if (fract(detail) > 0.0) {
        height = mix(height, level + 1 < DFX_GROUND_LEVELS ? dfx_ground_height(place, level + 1) : 0.0, fract(detail));
    }
    return height * dfx_ground_cell_size();
}
